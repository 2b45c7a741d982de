"""The text of a web page: its pictures as SVG, its data as JSON, and its script."""

import json
import re
from collections.abc import Sequence
from html import escape
from string import Template, ascii_letters

import numpy as np

from pgm_explorer.base.resources import resource
from pgm_explorer.export.render.fonts import embedded_faces
from pgm_explorer.export.web.panes import CLASS_PREFIX
from pgm_explorer.export.web.study import Json
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.marks import Text
from pgm_explorer.figures.theme import DarkTheme, Theme

# Each comes after those that it imports.
_MODULES = ("maths.js", "state.js", "drawing.js", "gestures.js", "page.js")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./\w+\.js";\n', re.MULTILINE)
# matplotlib escapes < and > in the user's text, so these patterns meet only markup.
_TAG = re.compile(r"<[^>]+>")
_GROUP_ID = re.compile(r'^(<g|<image [^>]*?) ?id="(?!run\d+")([^"]*)"')  # runs are referred to
_CLASSES = re.compile(rf"{CLASS_PREFIX}([\w -]*)-\d+$")
_PLACE = re.compile(r'( [xy]="-?\d+\.\d\d)\d+"')
_POLYLINES = re.compile(r' d="([-\d. MLz]+)"')


def inline_svg(drawing: str, canvas: Canvas) -> str:
    """Shorten matplotlib's SVG to an element of the page, whose style sheet has the rest."""
    body = drawing[drawing.index("</defs>") + len("</defs>") : drawing.rindex("</svg>")]
    body = _TAG.sub(lambda tag: _shortened(tag[0]), re.sub(r"\n\s*", "", body))
    return f'<svg viewBox="0 0 {canvas.width:g} {canvas.height:g}">{body}</svg>'


def document(
    title: str,
    deck: Json,
    pictures: Sequence[str],
    texts: Sequence[Text],
    theme: Theme,
    transparent: bool,
) -> str:
    """Put the page together. `texts` are those of the pictures, whose letters the font needs."""
    template, style = _source("page.html"), _source("page.css")
    script = joined_modules(_MODULES)
    data = json.dumps(deck, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    colours = {
        name: getattr(theme, name) for name in ("background", "ink", "muted", "faint", "accent")
    }
    colours["page"] = "transparent" if transparent else theme.background
    variables = "".join(f"--{name}:{colour};" for name, colour in colours.items())
    if isinstance(theme, DarkTheme) and not transparent:
        variables += "color-scheme:dark"
    written = [
        Text(0, 0, "".join({*template, *style, *script, *data}), theme.ink, 1),
        Text(0, 0, ascii_letters + " -", theme.ink, 1, bold=True),
    ]
    return Template(template).substitute(
        title=escape(title),
        style=f"\n{embedded_faces([*texts, *written])}\n:root{{{variables}}}\n{style}",
        pictures="\n".join(f"<template>{picture}</template>" for picture in pictures),
        deck=data.replace("<", r"\u003c"),  # or a class named </script> would end the element
        script=f"\n{script}",
    )


def joined_modules(names: Sequence[str]) -> str:
    """Join the scripts into one module, because those inside a page cannot import each other."""
    return "".join(_IMPORT.sub("", _source(name)) for name in names)


def _shortened(tag: str) -> str:
    def classed(match: re.Match[str]) -> str:
        classes = _CLASSES.search(match[2])
        return match[1] + (f' class="{classes[1]}"' if classes and classes[1] else "")

    tag = _GROUP_ID.sub(classed, tag)
    tag = _POLYLINES.sub(lambda path: f' d="{_relative(path[1])}"', _PLACE.sub(r'\1"', tag))
    return re.sub(r"font-family: [^;\"]*;? ?", "", tag).replace("xlink:href", "href")


def _relative(path: str) -> str:
    """Rewrite lines as steps of whole hundredths, which halves the size of a formula."""
    pieces = []
    for line in path.split("M")[1:]:
        numbers = line.replace("L", " ").replace("z", " ").split()
        places = np.rint(np.array(numbers, float).reshape(-1, 2) * 100)
        x, y, *steps = (np.diff(places, axis=0, prepend=0).ravel() / 100).tolist()
        body = " ".join(f"{step:.7g}" for step in steps)
        pieces.append(f"M{x:.7g} {y:.7g}" + (body and f"l{body}") + ("z" if "z" in line else ""))
    return re.sub(r"(?<!\d)0\.", ".", "".join(pieces)).replace(" -", "-")


def _source(name: str) -> str:
    return resource(f"web/{name}").read_text("utf-8")
