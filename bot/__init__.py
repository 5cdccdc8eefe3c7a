"""The host and its fronts: Discord and the command line."""

import sealed_orders_compat  # noqa: F401 - keeps the names of earlier releases working
