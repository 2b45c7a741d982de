"""The error message for a file that cannot be opened."""

import os
from pathlib import Path

from pgm_explorer.base.errors import InputError


def unreadable(path: Path, error: OSError) -> InputError:
    # For a folder, Windows reports a misleading "Permission denied".
    is_folder = os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises on a very long name
    cause = "it is a folder" if is_folder else error.strerror
    return InputError(f"Cannot read {path.name or path}: {cause}.")
