"""The layers that are drawn in a pane, from the heatmap up to the notes."""
