"""Computer players for Fortress."""
