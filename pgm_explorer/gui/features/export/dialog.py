"""The export dialog."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QGridLayout, QWidget

from pgm_explorer.base.progress import Progress
from pgm_explorer.export.settings import file_names, title_and_theme
from pgm_explorer.export.worksheets.series import export_parts, variant_numbers
from pgm_explorer.gui.features.export import last_used
from pgm_explorer.gui.features.export.form import KINDS, SlideForm
from pgm_explorer.gui.features.export.preview import ExportPreview
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import push_button
from pgm_explorer.gui.window.document import Document
from pgm_explorer.scene.edits.lecture import LOOK, set_captions, set_slide, with_one_look
from pgm_explorer.scene.lecture import Lecture

if TYPE_CHECKING:
    from pgm_explorer.export.files import RenderedExport


class ExportDialog(QDialog):
    """Chooses the settings. The export runs after it closes, with progress in the status strip."""

    def __init__(
        self, session: Session, document: Document, parent: QWidget, sheet: str | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._document, self._touched = session, document, False
        lecture, kind = session.lecture, last_used.last_format()
        if len(lecture.scenes) == 1:
            lecture = Lecture((replace(session.scene, slide=last_used.slide_for(session.scene)),))
        elif kind not in ("pdf", "tex", "html"):
            kind = "pptx"
        self.form, self.preview = SlideForm(lecture, kind, sheet), ExportPreview()
        self._initial_slide = self.form.scene.slide
        self.form.setFixedWidth(self.fontMetrics().averageCharWidth() * 48)

        buttons, role = QDialogButtonBox(), QDialogButtonBox.ButtonRole
        export = push_button("&Export…", "Choose a file and write it", self._export)
        export.setDefault(True)
        buttons.addButton(export, role.AcceptRole)
        buttons.addButton(push_button("Close", "Keep the settings", self.reject), role.RejectRole)
        layout = QGridLayout(self)
        layout.setHorizontalSpacing(16)
        layout.addWidget(self.form, 0, 0)
        layout.addWidget(self.preview, 0, 1)
        layout.addWidget(buttons, 1, 0, 1, 2)
        layout.setColumnStretch(1, 1)
        self.resize(QSize(1140, 580).boundedTo(self.screen().availableSize() - QSize(20, 60)))

        self.preview.judged.connect(export.setEnabled)
        self.form.changed.connect(self._update_preview)
        self.preview.follow(self.form.content, self.form.kind)

    def done(self, result: int) -> None:
        self.preview.stop()
        if result or self._touched:
            last_used.remember(self.form.scene.slide, self.form.kind)
            self._session.edit_lecture("Export settings", self._with_settings)
        super().done(result)

    def _with_settings(self, lecture: Lecture) -> Lecture:
        """Store the form's settings in the present slide, and its look in every slide.

        A slide of a lecture takes only the settings that the user changed, and stays a slide.
        """
        settings = vars(self.form.scene.slide)
        if len(lecture.scenes) > 1:
            names = LOOK if self.form.whole else settings.keys() - {"sheet"}
            initial = vars(self._initial_slide)
            if (captions := self.form.all_captions) is not None:
                lecture = set_captions(lecture, captions)
                initial = {**initial, "captions": captions}
            settings = {name: settings[name] for name in names if settings[name] != initial[name]}
        if not settings:
            return lecture
        return with_one_look(lecture.with_scene(set_slide(lecture.scene, **settings)))

    def _update_preview(self) -> None:
        self._touched = True
        self.preview.follow(self.form.content, self.form.kind)

    def _suggested_path(self) -> Path:
        scene = self.form.content.scene
        slide = scene.slide
        title = title_and_theme(slide)[0] or scene.title
        if self.form.whole:
            title = Path(self._document.name).stem
        stem = re.sub(r"\W+", "-", title.lower())[:60].strip("-")
        if not self.form.whole and slide.sheet != "slides":
            first, *others = variant_numbers(slide)
            sheet = "worksheet" if slide.sheet == "both" else slide.sheet
            stem = "-".join(filter(None, [stem, sheet, "" if others else str(first or "")]))
        return last_used.last_folder() / f"{stem or 'slide'}.{self.form.kind}"

    def _export(self) -> None:
        kind, content, suggestion = self.form.kind, self.form.content, self._suggested_path()
        parts = export_parts(content, suggestion)
        # Where every file gets a number, the name that is typed is never written.
        confirms = suggestion in parts and file_names(content, suggestion, 1) == [suggestion]
        options = QFileDialog.Option(0) if confirms else QFileDialog.Option.DontConfirmOverwrite
        name, _ = QFileDialog.getSaveFileName(
            self, "Export", str(suggestion), f"{KINDS[kind]} (*.{kind})", "", options
        )
        if not name:
            return
        has_format = Path(name).suffix.lower().removeprefix(".") in KINDS
        path = Path(name if has_format else f"{name}.{kind}")
        last_used.remember_folder(path.parent)
        self.accept()
        self._session.say()  # an earlier "Wrote…" would seem to be about this export
        confirmed = Path(name) if confirms else None
        _start_export(self._session, self._document, content, path, confirmed)


def _start_export(
    session: Session, document: Document, content: Lecture, path: Path, confirmed: Path | None
) -> None:
    """Render the files, ask about those that exist, and write them.

    `confirmed` is the file that the file dialog has already asked about.
    """
    protected = document.protected

    def render(progress: Progress) -> "RenderedExport":
        from pgm_explorer.export.files import render_export  # matplotlib is slow to import

        return render_export(content, path, progress, protected)

    def write(rendered: "RenderedExport") -> None:
        paths = list(rendered.files)
        # Unlike Path's own method, this does not raise on a name that is too long.
        existing = [file for file in paths if file != confirmed and os.path.lexists(file)]
        if existing and not document.exports.may_replace(existing):
            session.say("Nothing was exported. Export again to choose another name.")
            return
        message = f"Wrote {paths[0]}.", *rendered.notes
        document.exports.start(path, lambda _: rendered.write(), lambda _: session.say(*message))

    document.exports.start(path, render, write)
