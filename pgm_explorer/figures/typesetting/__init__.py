"""From LaTeX to marks."""
