"""From cells to typed columns, and the guesses about them."""
