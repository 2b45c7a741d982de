"""One module for each file format. Its `contents` returns the bytes of an export's files."""
