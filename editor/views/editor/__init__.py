"""The editor: one tool's form, hints and preview."""
