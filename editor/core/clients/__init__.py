"""What each client does with a tool: how it changes it, and where it refuses it."""
