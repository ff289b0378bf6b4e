"""The words that picks and their reasons are told in."""
