"""Recognising a renamed tool or parameter, and following it in text and to the server."""
