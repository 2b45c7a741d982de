"""Readers of spreadsheet files: xlsx, xls and ods."""
