"""Exercise Foxtrot, by David Masad. Rule numbers refer to docs/foxtrot-rules.md."""
