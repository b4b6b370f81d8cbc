"""What a model receives."""
