"""Opening, saving, autosave, recovery, and the points as CSV."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QBoxLayout

from pgm_explorer.base.progress import Progress
from pgm_explorer.base.writing import require_not_source
from pgm_explorer.gui.features.files import opening
from pgm_explorer.gui.features.files.autosave import Autosave
from pgm_explorer.gui.features.files.slots import Slot
from pgm_explorer.gui.window.dialogs import where_to_write
from pgm_explorer.gui.window.shell import MainWindow

# The search for work to recover waits until the first frame is on screen.
_SEARCH_AFTER_MS = 200


def install(window: MainWindow) -> None:
    opening.install(window)
    session, document = window.session, window.document
    window.close_guards += [document.exports.may_close, document.may_discard]
    autosave = Autosave(session, document)
    window.closed.connect(autosave.close)
    search = QTimer(window, singleShot=True)
    search.timeout.connect(lambda: _offer_recovery(window, autosave))
    search.start(_SEARCH_AFTER_MS)
    window.closed.connect(search.stop)
    menu = window.commands.group("File", 10)
    menu.add(
        "save",
        "&Save",
        "Keep the points and every setting in a scene file",
        document.save,
        "Ctrl+S",
    )
    menu.add(
        "save-as",
        "Save &as…",
        "Keep the scene in another file",
        lambda: document.save_as(),
        "Ctrl+Shift+S",
    )
    menu = window.commands.group(
        "Data", 10, lambda: window.shows_points() and session.scene.points.count > 0
    )
    menu.add(
        "export-csv",
        "Export points as &CSV…",
        "Write every point with each model's prediction and posteriors",
        lambda: _export_points(window),
    )


def _offer_recovery(window: MainWindow, autosave: Autosave) -> None:
    if (slot := Slot.abandoned()) is None:
        return
    from pgm_explorer.gui.features.files.recovery import RecoveryBar

    bar = RecoveryBar(window.session, window.document, autosave)
    central = window.centralWidget()
    layout = central and central.layout()
    assert isinstance(layout, QBoxLayout)
    layout.insertWidget(0, bar)
    bar.offer(slot)
    window.closed.connect(bar.release)
    tip, on_offer = "Open what was autosaved before a crash", lambda: bar.has_work
    menu = window.commands.group("File", 0, on_offer)
    menu.add("recover", "Recover &unsaved work", tip, bar.recover)


def _export_points(window: MainWindow) -> None:
    session, suggestion = window.session, window.document.suggested_path(" predictions.csv")
    if path := where_to_write(window, "Export points", suggestion, "CSV tables", ".csv"):
        scene, protected = session.scene, window.document.protected

        def write(progress: Progress) -> None:
            from pgm_explorer.scene.io.points_csv import write_points

            require_not_source([path], *protected)
            write_points(scene, path, progress)

        window.document.exports.start(path, write, lambda _: session.say(f"Wrote {path}."))
