"""Reading what a Fortress player types."""
