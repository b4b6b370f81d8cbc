"""The fields that each page posts. A tool's own fields vary with its schema, and are in core/form."""
