"""Rule 4: how platoons march, form up and get past each other."""
