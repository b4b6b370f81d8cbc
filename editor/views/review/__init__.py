"""The Review tab: changes, threads, history and releases."""
