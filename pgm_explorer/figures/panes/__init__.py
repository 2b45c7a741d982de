"""The model panes and their layers."""
