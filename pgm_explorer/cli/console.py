"""Standard output and error that take any text, whatever the console's encoding."""

import codecs
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pgm_explorer.base.formatting import MINUS
from pgm_explorer.base.progress import Progress

_QUIET_SECONDS = 1.0  # work that ends sooner shows no progress
_PLAIN = {MINUS: "-", "Σ": "Sigma", "λ": "lambda", "×": "x", "∞": "inf", "…": "...", "±": "+-"}
_PLAIN |= {"ₖ": "_k", "ᵀ": "^T", "μ": "mu", "π": "pi", "σ": "sigma", "θ": "theta", "β": "beta"}
_PLAIN |= {"Φ": "Phi", "∑": "sum", "½": "1/2", "·": "*", "≤": "<=", "≥": ">=", "→": "->", "▸": ">"}
_PLAIN |= {"“": '"', "”": '"', "’": "'", "–": "-", "—": "-"}
_PLAIN |= dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
_SUPERSCRIPTS, _EXPONENT = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"


def prepare_streams() -> None:
    codecs.register_error("plain", _plain)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # it is closed, or the program has no console
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8", errors="plain"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")


@contextmanager
def shown_progress(work: str) -> Iterator[Progress]:
    """Show a percentage on the terminal until the work ends. Nothing is written to a log file."""
    start, terminal, shown, most = time.monotonic(), sys.stderr.isatty(), "", 0.0

    def report(share: float) -> None:
        nonlocal shown, most
        text = f"{work}: {(most := max(most, share)):.0%}"
        if terminal and text != shown and time.monotonic() - start > _QUIET_SECONDS:
            print(shown := text, end="\r", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)


def abandon_output() -> None:
    """Discard standard output after a failed write, or Python would complain again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _plain(error: UnicodeError) -> tuple[str, int]:
    """Spell the program's symbols in ASCII, so that numbers stay readable. Escape the rest."""
    assert isinstance(error, UnicodeEncodeError)
    text, at = error.object, error.start
    if (character := text[at]) in _SUPERSCRIPTS:
        caret = "" if text[at - 1] in _SUPERSCRIPTS else "^"
        return caret + _EXPONENT[_SUPERSCRIPTS.index(character)], at + 1
    return _PLAIN.get(character) or character.encode("ascii", "backslashreplace").decode(), at + 1
