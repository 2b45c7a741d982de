"""The export dialog."""

import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QGridLayout, QWidget

from pgm_explorer.base.progress import Progress
from pgm_explorer.export.settings import FORMATS, file_names
from pgm_explorer.gui.features.export import last_used
from pgm_explorer.gui.features.export.form import KINDS, SlideForm
from pgm_explorer.gui.features.export.preview import Preview
from pgm_explorer.gui.widgets.basic import push_button
from pgm_explorer.gui.window.dialogs import whether_to_replace
from pgm_explorer.gui.window.document import Document
from pgm_explorer.gui.window.session import Session
from pgm_explorer.scene.edits.lecture import LOOK, set_slide, with_one_look
from pgm_explorer.scene.lecture import Lecture


class ExportDialog(QDialog):
    """The export itself runs once the dialog has closed, with its progress in the status strip."""

    def __init__(self, session: Session, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._document, self._touched = session, document, False
        lecture, kind = session.lecture, last_used.last_format()
        if len(lecture.scenes) == 1:
            lecture = Lecture((replace(session.scene, slide=last_used.slide_for(session.scene)),))
        elif kind not in ("pdf", "tex"):
            kind = "pptx"
        self.form, self.preview = SlideForm(lecture, kind), Preview()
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
        self.form.changed.connect(self._follow)
        self.preview.follow(self.form.content, self.form.kind)

    def done(self, result: int) -> None:
        self.preview.stop()
        if result or self._touched:
            slide = self.form.scene.slide
            last_used.remember(slide, self.form.kind)
            self._session.edit_lecture("Export settings", self._with_settings)
        super().done(result)

    def _with_settings(self, lecture: Lecture) -> Lecture:
        """The look is every slide's. The rest is the present one's, unless all were exported."""
        slide = self.form.scene.slide
        changes = {name: getattr(slide, name) for name in LOOK} if self.form.whole else vars(slide)
        return with_one_look(lecture.with_scene(set_slide(lecture.scene, **changes)))

    def _follow(self) -> None:
        self._touched = True
        self.preview.follow(self.form.content, self.form.kind)

    def _export(self) -> None:
        scene, kind, content = self.form.scene, self.form.kind, self.form.content
        title = (
            Path(self._document.name).stem if self.form.whole else scene.slide.title or scene.title
        )
        stem = re.sub(r"\W+", "-", title.lower())[:60].strip("-")
        if scene.slide.sheet != "slides":
            stem = "-".join(filter(None, [stem, scene.slide.sheet, str(scene.slide.variant or "")]))
        offered = last_used.last_folder() / f"{stem or 'slide'}.{kind}"
        name, _ = QFileDialog.getSaveFileName(
            self, "Export", str(offered), f"{KINDS[kind]} (*.{kind})"
        )
        if not name:
            return
        known = Path(name).suffix.lower().removeprefix(".") in FORMATS
        path = Path(name if known else f"{name}.{kind}")
        # The file dialog has asked only about the name that was typed.
        taken = [each for each in file_names(content, path) if each != Path(name) and each.exists()]
        if taken and not whether_to_replace(self, "Export", taken):
            return
        last_used.remember_folder(path.parent)
        self.accept()
        _start_export(self._session, self._document, content, path)


def _start_export(session: Session, document: Document, content: Lecture, path: Path) -> None:
    source = document.source

    def write(progress: Progress) -> list[str]:
        from pgm_explorer.export.files import export_scene  # matplotlib is slow to import

        return export_scene(content, path, progress, source)

    wrote = f"Wrote {file_names(content, path)[0]}."
    document.exports.start(path, write, lambda notes: session.say(wrote, *notes))
