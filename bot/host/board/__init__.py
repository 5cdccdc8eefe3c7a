"""The board that can be touched: what its reader is shown, and what a touch does."""
