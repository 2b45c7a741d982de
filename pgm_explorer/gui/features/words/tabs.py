"""The tabs of the Words workspace. Listing them imports no widget."""

# The tabs. Saved scenes hold the keys.
TABS = {
    "documents": ("Documents", "Add, read and edit the training documents"),
    "vocabulary": ("Vocabulary", "Each word's counts, probabilities and log-ratio"),
    "telling": ("Telling words", "The words with the strongest evidence"),
    "equations": ("Equations", "The model with live numbers, and its parameter count"),
    "plot": ("Plot", "Documents as points, with the straight boundary"),
    "generate": ("Generate", "Draw a document from a class"),
    "errors": ("Errors", "Confusion matrices and cross-validated accuracy"),
}
