"""What the reader says: boxes ticked and commands given, on GitHub or anywhere else."""
