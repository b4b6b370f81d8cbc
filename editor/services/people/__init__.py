"""Accounts, and their roles on catalogs."""
