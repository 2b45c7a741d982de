"""Exporting figures as files. Only this package imports matplotlib, and it needs no display."""
