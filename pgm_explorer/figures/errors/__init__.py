"""Confusion matrices, ROC curves and accuracy on all columns."""
