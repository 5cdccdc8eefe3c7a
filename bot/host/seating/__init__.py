"""Starting games: lobbies, seats, maps and scenarios."""
