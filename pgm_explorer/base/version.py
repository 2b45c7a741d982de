"""The program's version, which the build also reads."""

__version__ = "1.0.0"
