"""Making, comparing and restoring releases."""
