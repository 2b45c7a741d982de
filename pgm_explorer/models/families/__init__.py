"""How each family of models is fitted."""
