"""Charts of naive Bayes on text."""
