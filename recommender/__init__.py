"""Pure ranking: a snapshot, preferences and a date go in; explained picks come out."""
