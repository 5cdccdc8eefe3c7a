"""Starting games: lobbies, seats and maps."""
