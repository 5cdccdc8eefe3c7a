"""What the host says, and the queue in which it waits to be sent."""
