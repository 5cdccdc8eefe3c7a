"""Scenarios as data: the value, its file, the checks on it, and those that come with the game."""
