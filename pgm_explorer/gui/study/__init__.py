"""The Probe tool, and the Probe and Errors tabs."""
