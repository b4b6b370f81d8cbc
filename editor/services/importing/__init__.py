"""Bringing tools in: by paste, pull or push."""
