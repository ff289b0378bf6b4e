"""A run inside the GitHub Action."""
