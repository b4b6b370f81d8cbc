"""The export formats. A module adds its own by listing them in `FORMATS`."""
