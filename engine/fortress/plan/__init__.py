"""A draft, tried out on the position: one module for each kind of order."""
