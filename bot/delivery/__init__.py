"""Send one digest through each of the reader's channels, once. Start at `publisher.py`."""
