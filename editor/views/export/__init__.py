"""The Export tab: downloads, and getting edits into a server."""
