"""Exporting slides, and copying the picture or a script."""

from pgm_explorer.gui.controls.copying import copy_tables, tables_in
from pgm_explorer.gui.window.shell import MainWindow


def install(window: MainWindow) -> None:
    def export(sheet: str | None = None) -> None:
        from pgm_explorer.gui.features.export.dialog import ExportDialog

        if window.document.commit_typing():
            ExportDialog(window.session, window.document, window, sheet).open()

    def picture() -> None:
        from pgm_explorer.gui.features.export.clipboard import copy_picture

        copy_picture(window.session)

    def script() -> None:
        from pgm_explorer.gui.features.export.clipboard import copy_script

        copy_script(window)

    menu = window.commands.group("File", 30)
    menu.add("export", "&Export…", "Make a slide, a deck or an animation", export, "Ctrl+E")
    tip = "Export this scene as an exercise to do by hand, with its answer key"
    menu.add("worksheet", "Make a &worksheet…", tip, lambda: export("both"))
    menu = window.commands.group("Edit", 10)
    # A text field with the focus takes Ctrl+C for itself.
    menu.add(
        "copy-picture",
        "&Copy picture",
        "Put the picture on the clipboard, as a slide",
        picture,
        "Ctrl+C",
    )
    menu.add(
        "copy-table",
        "Copy ta&ble",
        "Put the table of the open tab on the clipboard, for a report or a spreadsheet",
        lambda: copy_tables(window.session, lambda: tables_in(window.tabs)),
        "Ctrl+Shift+T",
    )
    menu.add(
        "copy-python",
        "Copy as P&ython",
        "Put a script that fits the shown models to these data on the clipboard",
        script,
        "Ctrl+Shift+C",
    )
