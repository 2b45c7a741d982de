"""One module for each kind of file. `contents` gives the bytes of a document's files."""
