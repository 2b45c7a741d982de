"""Modal questions, which are asked only when a file or unsaved work could be lost."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from pgm_explorer.base.formatting import counted, listed

_Button = QMessageBox.StandardButton

TABLE_PATTERNS = (
    "*.csv *.tsv *.tab *.txt *.dat *.data *.arff *.xlsx *.xlsm *.xls *.ods "
    "*.rda *.RData *.rds *.sav *.zsav *.dta *.mat *.npy *.npz *.libsvm *.svm "
    "*.gz *.bz2 *.xz *.zip *.tar *.tgz"
)


def whether_to_save(
    window: QWidget, name: str, presented: bool
) -> Literal["save", "discard", "cancel"]:
    buttons = _Button.Save | _Button.Discard | _Button.Cancel
    box = _box(
        window,
        "Unsaved work",
        f"Save your work on “{name}” in a scene file?",
        buttons,
        _Button.Save,
    )
    if presented:
        box.setInformativeText("This includes the changes that you made while presenting.")
    # Some desktops call it "Close without Saving", though the question also comes before Open.
    box.button(_Button.Discard).setText("&Don’t save")
    answer = _answer(box)
    return (
        "save" if answer == _Button.Save else "discard" if answer == _Button.Discard else "cancel"
    )


def whether_to_keep(window: QWidget) -> bool:
    """Ask about the changes made while presenting. Closing the question keeps them."""
    text = "Keep the changes that you made while presenting?"
    box = _box(window, "Presentation ended", text, _Button.Save | _Button.Discard, _Button.Save)
    box.setIcon(QMessageBox.Icon.Question)
    box.button(_Button.Save).setText("&Keep")
    box.button(_Button.Discard).setText("&Discard")
    box.setEscapeButton(_Button.Save)
    return _answer(box) != _Button.Discard


def whether_to_overwrite(window: QWidget, name: str) -> Literal["save as", "overwrite", "cancel"]:
    text = f"“{name}” has changed on the disk since this window opened or saved it."
    buttons = _Button.Save | _Button.Discard | _Button.Cancel
    box = _box(window, "File changed", text, buttons, _Button.Save)
    box.setInformativeText("Save under another name to keep both versions.")
    box.button(_Button.Save).setText("Save &as…")
    box.button(_Button.Discard).setText("&Overwrite")
    answer = _answer(box)
    if answer == _Button.Discard:
        return "overwrite"
    return "save as" if answer == _Button.Save else "cancel"


def where_to_write(
    window: QWidget, caption: str, suggestion: Path, kind: str, suffix: str
) -> Path | None:
    """Ask for a path that ends in `suffix`. Return None if the user cancels."""
    name, _ = QFileDialog.getSaveFileName(window, caption, str(suggestion), f"{kind} (*{suffix})")
    if not name or name.lower().endswith(suffix):
        return Path(name) if name else None
    # The dialog checked only the name as it was typed, without the suffix.
    path = Path(name + suffix)
    return path if not path.exists() or whether_to_replace(window, caption, [path]) else None


def whether_to_replace(window: QWidget, caption: str, paths: Sequence[Path]) -> bool:
    others = f" and {counted(len(paths) - 1, 'more file')}" if paths[1:] else ""
    question = f"Replace “{paths[0].name}”{others}?"
    box = _box(window, caption, question, _Button.Yes | _Button.No, _Button.No)
    names = listed([os.path.relpath(path, paths[0].parent) for path in paths], 12)
    box.setInformativeText(f"The folder {paths[0].parent} already has {names}.")
    return _answer(box) == _Button.Yes


def _box(window: QWidget, title: str, text: str, buttons: _Button, default: _Button) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, title, text, buttons, window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(default)
    return box


def _answer(box: QMessageBox) -> int:
    answer = box.exec()
    box.deleteLater()
    return answer
