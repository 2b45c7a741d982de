"""Labelled documents, from tables and folders."""
