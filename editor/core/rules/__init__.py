"""One rule a module. The file's name is the rule's id, its docstring is its help page, and `check` is the rule."""
