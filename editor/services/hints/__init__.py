"""A catalog's hint settings, settled pairs and a model's suggestions."""
