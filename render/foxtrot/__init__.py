"""The Exercise Foxtrot board."""
