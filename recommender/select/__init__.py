"""From scored candidates to the picks: filters, steering and variety."""
