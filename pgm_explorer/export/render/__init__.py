"""Rendering figures with matplotlib."""
