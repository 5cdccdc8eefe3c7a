"""What every other layer uses: a loaded game, views of it, notices, workers and tasks."""
