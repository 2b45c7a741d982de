"""The frozen state, the edits that lead from one state to the next, and what follows from it."""
