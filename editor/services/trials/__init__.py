"""Sample requests, and trials with a model."""
