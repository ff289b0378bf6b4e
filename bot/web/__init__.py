"""The web page: rendered on the server, with no script in it."""
