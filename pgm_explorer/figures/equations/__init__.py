"""Typeset equations and parameter counts."""
