"""Naive Bayes on word counts."""
