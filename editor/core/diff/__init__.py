"""What differs between versions of a tool or a catalog.

What changed, and whether it breaks callers: catalogs.py, changes.py, fields.py, narrowing.py, routing.py, server.py.
Differences that do not count: alike.py, nullable_enums.py.
How a change is shown: words.py, passages.py, items.py, lines.py, outline.py.
"""
