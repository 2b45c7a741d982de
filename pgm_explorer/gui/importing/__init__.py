"""The import dialog, which shows how a table is read and lets the user change it."""
