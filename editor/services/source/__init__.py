"""Carrying edits into a server's code."""
