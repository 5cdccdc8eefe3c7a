"""Rule 9: double-blind play. What each side sees, and what it is told."""
