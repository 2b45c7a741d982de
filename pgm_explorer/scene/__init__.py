"""The frozen state of the program, the edits that change it, and the results computed from it."""
