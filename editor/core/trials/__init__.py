"""Whether the right tool gets chosen: by keyword search, or by the user's own model."""
