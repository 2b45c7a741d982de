"""A worksheet as a LaTeX article."""

from collections.abc import Iterable, Iterator

from pgm_explorer.export.worksheets.blocks import (
    Block,
    Paragraph,
    Picture,
    SheetTable,
    Space,
    Worksheet,
    WritingLine,
)
from pgm_explorer.figures.equations.expressions import CONTINUED
from pgm_explorer.figures.equations.pages import Step
from pgm_explorer.figures.typesetting.latex import FONT_PACKAGES, literal, plain, priors_written

_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
%s
\usepackage{amsmath,graphicx}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.8ex}
\pagestyle{empty}
\begin{document}"""
_LONG_CELL = 45  # letters


def article(sheet: Worksheet, pictures: Iterable[str]) -> str:
    """Return the LaTeX source. `pictures` are the paths of the sheet's pictures, in order."""
    files = iter(pictures)
    parts = [
        rf"\section*{{{literal(sheet.title)}}}",
        *(_block(block, files) for block in sheet.blocks),
    ]
    text = "\n\n".join([_PREAMBLE % FONT_PACKAGES, *parts, "\\end{document}\n"])
    return priors_written(text, sheet.analysis.scene.priors_as_p)


def _block(block: Block, files: Iterator[str]) -> str:
    match block:
        case Paragraph(text, ""):
            return literal(text)
        case Paragraph(text, label):
            return rf"\medskip\textbf{{{label}}} {literal(text)}\nopagebreak"
        case SheetTable(rows):
            long = [max(map(len, column)) > _LONG_CELL for column in zip(*rows, strict=True)]
            wide = rf"p{{{0.7 / max(sum(long), 1):.2f}\linewidth}}"
            kinds = "".join(wide if is_long else "l" for is_long in long)
            # The braces keep a cell that starts with [ or * from being read as part of the \\.
            head, *body = ("{}" + " & ".join(map(literal, row)) + r" \\" for row in rows)
            return "\n".join(
                [rf"\begin{{tabular}}{{{kinds}}}", head + r" \hline", *body, r"\end{tabular}"]
            )
        case Step(note, formulas):
            # Each piece is a formula of its own, so that TeX can break the line between them.
            pieces = [rf"$\displaystyle {plain(formula)}$" for formula in formulas]
            glue = [
                "",
                *(
                    r"\allowbreak" if f.startswith(CONTINUED) else r"\qquad\allowbreak"
                    for f in formulas[1:]
                ),
            ]
            body = ["".join(pair) + "%" for pair in zip(glue, pieces, strict=True)]
            lead = rf"\textit{{{literal(note)}}}\quad" if note else ""
            return "\n".join(
                [r"{\raggedright\lineskip=1ex\lineskiplimit=1ex " + lead, *body, r"\par}"]
            )
        case Picture():
            return rf"\includegraphics[width=\linewidth]{{{next(files)}}}"
        case Space(height):
            return rf"\vspace*{{{height:g}pt}}"
        case WritingLine(label):
            return rf"\medskip {literal(label)}: \rule{{0.6\linewidth}}{{0.4pt}}\bigskip"
