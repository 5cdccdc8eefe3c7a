"""A view and its events, drawn as a picture with alt text."""
