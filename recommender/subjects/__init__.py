"""What a reader is into, and who else is."""
