"""Reading what a Foxtrot player types."""
