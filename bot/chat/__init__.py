"""The Discord front: commands, DMs, buttons and delivery."""
