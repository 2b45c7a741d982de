"""The charts of parameter counts."""
