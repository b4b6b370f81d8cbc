"""What differs between versions of a tool or a catalog."""
