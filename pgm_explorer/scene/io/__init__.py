"""Scenes from tables and arrays, and tables from scenes."""
