"""What the terminal, comments and the web page can all be asked and told. Start at `table.py`."""
