"""The allowed values that a description lists, as in "one of new, open or closed". Start at closed_sets.py."""
