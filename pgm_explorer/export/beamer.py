"""Pages as Beamer frames. A page's steps are its overlays."""

from collections.abc import Sequence
from itertools import pairwise

from pgm_explorer.export.descriptions import speaker_notes
from pgm_explorer.export.pages import Page
from pgm_explorer.export.titles import title_lines
from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.typesetting.latex import FONT_PACKAGES, escaped, literal

_PREAMBLE = r"""\documentclass[aspectratio=%s]{beamer}
%s
\setbeamertemplate{navigation symbols}{}
\setbeamersize{text margin left=3mm,text margin right=3mm}
\definecolor{paper}{HTML}{%s}
\definecolor{ink}{HTML}{%s}
\setbeamercolor{normal text}{fg=ink,bg=paper}
\setbeamercolor{frametitle}{fg=ink}
\setbeamerfont{frametitle}{series=\bfseries}
\newcommand{\slidepicture}[2]{%%
  \makebox[\textwidth]{\includegraphics[width=\paperwidth,height=#1\paperheight,keepaspectratio]{#2}}}
%% To print the speaker's notes too: \setbeameroption{show notes}
\begin{document}"""
_LONGEST_TITLE = 60  # letters that fit on one line


def frame_title(page: Page, figure: Figure) -> str | None:
    """Return the escaped title, or None if it must stay in the picture.

    It must if it is long, typeset or a cover's, or has a letter that pdfLaTeX lacks.
    """
    title = page.title.removesuffix(f": {page.name}") if page.chart == "panes" else page.title
    at_top = any(line.y < figure.canvas.height / 4 for line in title_lines(figure))
    return escaped(title) if at_top and len(title) <= _LONGEST_TITLE else None


def presentation(pages: Sequence[tuple[Page, str | None, str]], canvas: Canvas) -> str:
    """Return the LaTeX source. Each page comes with its `frame_title` and its picture's path."""
    theme, ratio = canvas.theme, 169 if canvas.width > 1.5 * canvas.height else 43
    parts = [
        _PREAMBLE % (ratio, FONT_PACKAGES, theme.background[1:].upper(), theme.ink[1:].upper())
    ]
    starts = [place for place, (page, _, _) in enumerate(pages) if not page.step]
    parts += [_frame(pages[start:stop]) for start, stop in pairwise([*starts, len(pages)])]
    return "\n\n".join([*parts, "\\end{document}\n"])


def _frame(steps: Sequence[tuple[Page, str | None, str]]) -> str:
    page, title, _ = steps[-1]
    lines = [rf"\begin{{frame}}{{{title}}}" if title else r"\begin{frame}[plain]"]
    for step, (_, _, name) in enumerate(steps, 1):
        picture = rf"\slidepicture{{{0.82 if title else 0.96}}}{{{name}}}"
        lines.append(rf"  \only<{step}>{{{picture}}}%" if steps[1:] else f"  {picture}")
    notes = "\\par\n    ".join(literal(line) for line in speaker_notes(page) if line.strip())
    return "\n".join([*lines, rf"  \note{{{notes}}}", r"\end{frame}"])
