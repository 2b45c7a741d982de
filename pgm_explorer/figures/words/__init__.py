"""Naive Bayes on text."""
