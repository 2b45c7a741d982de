"""From a study to its fits, predictions and errors."""
