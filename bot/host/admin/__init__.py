"""Looking after data, servers and channels."""
