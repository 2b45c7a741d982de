"""Small utilities that every layer uses."""
