"""Government against rebels, by Alex Rodriguez. Rule numbers refer to docs/fortress-rules.md."""
