"""Deadlines, pauses and absences: what keeps a game moving with nobody watching."""
