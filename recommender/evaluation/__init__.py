"""Backtests: hide some of what people did, and see which methods would have guessed it."""
