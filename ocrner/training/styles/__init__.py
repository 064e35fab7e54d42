"""The grammars of the generated pages: a file for each style, and shared rules in `_*.toml`."""
