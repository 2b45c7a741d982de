"""Edits: pure functions from one scene to the next."""
