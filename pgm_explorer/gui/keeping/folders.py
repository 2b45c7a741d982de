"""Where the program keeps what it remembers between runs."""

from pathlib import Path


def state_folder() -> Path:
    """It may not exist yet."""
    from platformdirs import user_state_path  # the first frame does not need it

    return user_state_path("pgm-explorer", appauthor=False)
