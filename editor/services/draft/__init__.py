"""Editing a catalog and its tools, and reading them back."""
