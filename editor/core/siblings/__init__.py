"""Which tools of a catalog a model could mistake for each other. ranking.py is the way in."""
