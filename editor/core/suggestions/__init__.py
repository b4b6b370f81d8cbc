"""Asking a model for confusable pairs, wording and sample requests, and checking what it answers."""
