"""The numbers that the tabs and the other views show, computed from an analysis."""
