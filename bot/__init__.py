"""The host and its fronts: Discord and the command line."""
