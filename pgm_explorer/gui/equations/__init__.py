"""The Parameters and Equations tabs."""
