"""A view and its events, drawn as a picture with alt text."""

import sealed_orders_compat  # noqa: F401 - keeps the names of earlier releases working
