"""The slash commands. Each only finds its arguments and calls the host."""
