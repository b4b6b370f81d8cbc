"""Finding and rewriting the declarations of tools in a server's code, without running it."""
