"""What the export dialog carries from one scene to the next."""

from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from PySide6.QtCore import QSettings

from pgm_explorer.gui.settings import settings
from pgm_explorer.scene.settings import Animation, Slide, ThemeName
from pgm_explorer.scene.state import Scene

# Only the look is carried over. The title, the charts and the panes belong to one scene.
_CARRIED = (
    "width",
    "height",
    "theme",
    "transparent",
    "text_size",
    "captions",
    "equations",
    "steps",
    "animation",
)
_CHOICES = {"theme": get_args(ThemeName), "animation": get_args(Animation)}


def slide_for(scene: Scene) -> Slide:
    """Return the scene's slide settings, or the last look that was used if it has none yet."""
    plain = Slide()
    if scene.slide != plain:
        return scene.slide
    stored = _settings()
    look: dict[str, Any] = {}
    for name in _CARRIED:
        default = getattr(plain, name)
        value = stored.value(name, default, type(default))
        if value and name in _CHOICES and value not in _CHOICES[name]:
            continue
        if value or isinstance(default, bool):
            look[name] = value
    return replace(plain, **look)


def last_format() -> str:
    return str(_settings().value("format", "png"))


def last_folder() -> Path:
    folder = Path(str(_settings().value("folder", "")))
    return folder if folder.is_dir() else Path()


def remember(slide: Slide, kind: str) -> None:
    stored = _settings()
    stored.setValue("format", kind)
    for name in _CARRIED:
        stored.setValue(name, getattr(slide, name))


def remember_folder(folder: Path) -> None:
    _settings().setValue("folder", str(folder))


def _settings() -> QSettings:
    stored = settings()
    stored.beginGroup("export")
    return stored
