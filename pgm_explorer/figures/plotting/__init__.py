"""The layout of a chart: its grid, frames, ticks, legend and text."""
