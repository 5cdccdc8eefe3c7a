"""Help for Foxtrot players."""
