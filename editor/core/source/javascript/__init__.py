"""Tools that are declared in JavaScript or TypeScript. `reader.py` is the way in."""
