"""Rules of the games: state, orders and dice in; new state and events out."""
