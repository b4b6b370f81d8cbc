"""Checking a call against its tool's schema, and the call error that an agent gets."""
