"""The Experiments tab, with a page for each experiment."""
