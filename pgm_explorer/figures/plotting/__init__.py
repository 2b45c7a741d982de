"""Laying a chart out: grid, frames, ticks, legend and text."""
