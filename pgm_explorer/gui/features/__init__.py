"""The window's features. Each has an `install(window)`, and none imports another."""
