"""Rules of the games: state, orders and dice in; new state and events out."""

import sealed_orders_compat  # noqa: F401 - keeps the names of earlier releases working
