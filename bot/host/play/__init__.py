"""The path of a turn: taking orders, locking, resolving and ending."""
