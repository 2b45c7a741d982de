"""How a fit is drawn: its scores, boundaries and crossings over a patch of the feature space."""
