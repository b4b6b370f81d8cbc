"""The list of catalogs and search, which read stored summaries."""
