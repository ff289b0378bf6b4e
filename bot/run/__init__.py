"""One run, from what is due to what was delivered. Start at `steps.py`."""
