"""The shell that features fill, and the session that they share."""
