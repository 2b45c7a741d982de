"""Paths of the files that ship with the program."""

from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def resource(name: str) -> Path:
    """Return the path of a file under `resources/`, in a checkout or an installed wheel."""
    installed = _PACKAGE / "_resources"
    return (installed if installed.is_dir() else _PACKAGE.parent / "resources") / name


def manual_folder() -> Path:
    """Return the folder that holds README.md and docs/."""
    installed = _PACKAGE / "_manual"
    return installed if installed.is_dir() else _PACKAGE.parent


def font_file(*, bold: bool) -> Path:
    """Return the path of matplotlib's DejaVu Sans, without the cost of importing matplotlib."""
    spec = find_spec("matplotlib")
    assert spec is not None and spec.origin is not None
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / name
