"""The shortcut sheet and the About page."""

import html
from collections import defaultdict

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QVBoxLayout, QWidget

from pgm_explorer.base.version import __version__
from pgm_explorer.gui.window.commands import MENUS, Commands

ABOUT = f"""<h3>PGM Explorer {__version__}</h3>
<p>Generative classifiers, to look at and to drag. MIT licence.</p>
<p>Iris: Anderson (1935) and Fisher (1936).<br>
Wine: Forina and others; Aeberhard, UCI Machine Learning Repository.<br>
Palmer penguins: Gorman, Williams and Fraser (2014), Palmer Station LTER.<br>
The spam messages are model-written and model-labelled.</p>"""

_MOUSE = [
    ("Click", "Add a point"),
    ("Drag a point", "Move it"),
    ("Drag a mean", "Move its class"),
    ("Shift-drag a point", "Move its class"),
    ("Right-click a point", "Delete it"),
    ("Drag the background", "Pan"),
    ("Wheel or pinch", "Zoom"),
    ("Click a heading", "Choose that pane's model and options"),
    ("Esc during a drag", "Cancel the drag"),
]
_CROSSHAIR = [
    ("Arrows", "Move a pointer in the panes"),
    ("Enter", "Click there"),
    ("Shift and arrows", "Drag"),
    ("Delete", "Delete the point there"),
]
_COLUMNS = (
    ("Mouse", "Without a mouse", "Help"),
    ("File", "Edit", "Data"),
    ("View", "Models", "Slides"),
)
# Runs of commands whose keys differ by a number, and the one row that stands for each.
_RUNS = {
    "class-": ("1 to 9", "Choose the active class"),
    "tab-": ("Alt+1, Alt+2…", "Show a tab"),
    "words-tab-": ("Alt+1, Alt+2…", "Show a tab"),
}


def shortcut_sheet(commands: Commands) -> str:
    """Build the sheet from the command table, so that it cannot fall out of date."""
    groups: dict[str, list[tuple[str, str]]] = defaultdict(list)
    groups.update({"Mouse": _MOUSE, "Without a mouse": _CROSSHAIR})
    for key in (key for menu in MENUS for key in commands.keys_in(menu.replace("&", ""))):
        command = commands.table[key]
        keys = commands.actions[key].shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        text = command.text.replace("&", "").rstrip("…")
        row = next((row for run, row in _RUNS.items() if key.startswith(run)), (keys, text))
        if keys and row not in (rows := groups[command.menu.split("/")[0]]):
            rows.append(row)
    columns = ("".join(_table(name, groups[name]) for name in names) for names in _COLUMNS)
    return (
        "<table><tr>"
        + "".join(f"<td style='padding: 0 14px'>{c}</td>" for c in columns)
        + "</tr></table>"
    )


def help_page(window: QWidget, title: str, page: str) -> QDialog:
    """Return a dialog that shows the page without blocking the window."""
    dialog = QDialog(window)
    dialog.setObjectName(title)
    dialog.setWindowTitle(title)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    layout.addWidget(QLabel(page, textFormat=Qt.TextFormat.RichText))
    layout.addWidget(buttons)
    return dialog


def _table(title: str, rows: list[tuple[str, str]]) -> str:
    cells = "".join(
        f"<tr><td><b>{html.escape(keys)}</b></td><td style='padding: 1px 12px'>{text}</td></tr>"
        for keys, text in rows
    )
    return f"<h3>{title}</h3><table>{cells}</table>"
