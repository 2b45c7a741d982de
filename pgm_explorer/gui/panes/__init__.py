"""The model panes, with their gestures and tools."""
