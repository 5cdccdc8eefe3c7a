"""What people send: typed messages, presses and questions."""
