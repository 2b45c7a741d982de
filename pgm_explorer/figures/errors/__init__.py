"""The charts of errors: confusion matrices, rates, ROC curves and comparisons of columns."""
