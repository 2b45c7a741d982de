"""Widgets that show the scene and edit it."""
