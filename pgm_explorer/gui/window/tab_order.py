"""Move the focus in reading order.

Qt uses the order in which widgets were created, and many of ours are created when first shown.
"""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

_LINE = 20  # pixels; widgets whose tops are this close are read from left to right


def move_focus(root: QWidget, forward: bool) -> bool:
    """Give the focus to the next or previous control, and return whether there was one."""
    focus = root.window().focusWidget()
    widgets = list(_in_reading_order(root, focus))
    if not forward:
        widgets.reverse()
    start = widgets.index(focus) + 1 if focus in widgets else 0
    for widget in (*widgets[start:], *widgets[:start]):
        takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        if takes_tab and widget.isVisible() and widget.isEnabled() and not widget.focusProxy():
            reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
            widget.setFocus(reason)
            return True
    return False


def _in_reading_order(widget: QWidget, focus: QWidget | None) -> Iterator[QWidget]:
    """Yield the visible widgets, and also `focus`, which may have just been hidden."""
    yield widget
    children = [child for child in widget.children() if isinstance(child, QWidget)]
    children.sort(key=lambda child: (child.y() // _LINE, child.x()))
    for child in dict.fromkeys([*_laid_out(widget.layout()), *children]):
        has_focus = focus is not None and (child is focus or child.isAncestorOf(focus))
        if (child.isVisible() or has_focus) and not child.isWindow():
            yield from _in_reading_order(child, focus)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for index in range(layout.count() if layout else 0):
        if layout and (item := layout.itemAt(index)):
            widget = item.widget()
            yield from [widget] if widget else _laid_out(item.layout())
