"""All SQL, and the numbered migrations."""

import sealed_orders_compat  # noqa: F401 - keeps the names of earlier releases working
