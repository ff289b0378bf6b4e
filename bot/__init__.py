"""The application: command line, GitHub, digests and their delivery."""
