"""Repositories for a question rather than for a reader."""
