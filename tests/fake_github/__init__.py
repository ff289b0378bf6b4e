"""A GitHub for the tests: one loopback server over a made-up world."""
