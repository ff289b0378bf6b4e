"""One SQLite file. The only package that holds SQL."""
