"""Computer players for Foxtrot."""
