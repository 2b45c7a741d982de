"""The scene that a window shows, and the work that runs on it."""
