"""From figures to files. Only this package imports matplotlib, and it needs no display."""
