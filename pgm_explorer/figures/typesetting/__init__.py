"""Typesetting of LaTeX formulas into marks."""
