"""What is known, as columns and sparse matrices."""
