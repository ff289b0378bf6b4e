"""Digests as text. Pure, and the one place where other people's words are made harmless."""
