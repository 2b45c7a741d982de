"""From bytes to cells, with one reader for each format."""
