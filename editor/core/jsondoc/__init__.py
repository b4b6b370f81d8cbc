"""JSON text and values: reading, writing, pointers, positions and edits."""
