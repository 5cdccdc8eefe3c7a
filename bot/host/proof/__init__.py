"""Receipts, the record of a game, and checking one. docs/fairness.md gives the scheme."""
