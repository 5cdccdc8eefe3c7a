"""The Fortress America board."""
