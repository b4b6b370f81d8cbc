"""The Tools tab: a catalog's table, its tokens, and importing into it."""
