"""Columns whose codes have labels, as SPSS, Stata and R's haven package store categories."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed, shortened
from pgm_explorer.tables.cell_values import cell_text
from pgm_explorer.tables.cells import Cells
from pgm_explorer.tables.options import MAX_BYTES
from pgm_explorer.tables.raw.assembly import DeclaredColumn

_NO_ANSWER = re.compile(
    r"\b(refus(ed|al)|declined to|prefer not|(do ?n[o'’]?t|does not) know|unknown|missing"
    r"|no (answer|response)|not (answered|applicable|ascertained|asked|stated)|inapplicable"
    r"|keine angabe|wei(ß|ss) nicht|verweigert|ne sait pas|no sabe|no contesta)\b"
    r"|^(dk|na|n/a|dk/na|iap)$",
    re.IGNORECASE,
)


class ColumnCollector:
    """The columns of one file, with their codes replaced by labels and their size checked."""

    def __init__(self, file_name: str) -> None:
        self.columns: list[DeclaredColumn] = []
        self._file_name = file_name
        self._size = 0
        self._partly_labelled: list[str] = []
        self._unanswered: list[str] = []

    def add(
        self, name: str, values: Sequence[Any], labels: Mapping[Any, str] | None = None
    ) -> None:
        """Add a column, in which None and NaN are missing.

        It becomes a category if every value has a label. A scale that has labels only at its ends
        stays a column of numbers, in which a code with a label such as "refused" is missing.
        """
        if not labels:
            cells = [cell_text(value) if _is_present(value) else "" for value in values]
            self._append(name, cells)
            return
        texts = {value: cell_text(value) for value in set(values) if _is_present(value)}
        used = {code: cell_text(label) for code, label in labels.items() if code in texts}
        used = {code: label for code, label in used.items() if label.strip()}
        levels: tuple[str, ...] = ()
        if used and len(used) == len(texts):
            uses = Counter(used.values())
            texts = {
                code: label if uses[label] == 1 else f"{label} ({texts[code]})"
                for code, label in used.items()
            }
            levels = tuple(texts[code] for code in sorted(texts))
        elif used:
            meanings = {
                code: f"{name} ({texts[code]} is {shortened(label, 20)})"
                for code, label in used.items()
            }
            for code in filter(lambda code: _NO_ANSWER.search(used[code]), used):
                self._unanswered.append(meanings.pop(code))
                del texts[code]
            if meanings:
                self._partly_labelled.append(meanings[max(meanings)])
        self._append(name, [texts.get(value, "") for value in values], levels)

    def _append(self, name: str, cells: list[str], levels: tuple[str, ...] = ()) -> None:
        self._size += sum(map(len, cells))  # one long label may stand in a million rows
        if self._size > MAX_BYTES:
            raise InputError(
                f"{self._file_name} unpacks to more than the limit of {MAX_BYTES // 10**9} GB."
            )
        self.columns.append(DeclaredColumn(name, Cells.of(cells), levels=levels))

    @property
    def notes(self) -> list[str]:
        lists = {
            "Codes that are labelled as no answer are missing": self._unanswered,
            "Where only some values have labels, the values are kept and the labels are not": (
                self._partly_labelled
            ),
        }
        return [f"{start}: {listed(codes, 4)}." for start, codes in lists.items() if codes]


def _is_present(value: object) -> bool:
    return value is not None and value == value and value != ""
