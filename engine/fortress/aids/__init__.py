"""Help for Fortress players."""
