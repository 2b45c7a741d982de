"""From bytes to typed columns, with a note on every guess."""
