"""Readers of the formats that declare their own columns, so that no layout is guessed."""
