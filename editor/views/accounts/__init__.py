"""Signing in, accounts and administration, in team mode."""
