"""The rows and columns of a scene."""
