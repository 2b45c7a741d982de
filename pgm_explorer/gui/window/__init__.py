"""The main window's frame, which the features fill."""
