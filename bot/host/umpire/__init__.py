"""What umpires can do. Every act passes through `authority`, which checks the right to it and records it."""
