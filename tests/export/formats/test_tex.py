import shutil
import subprocess

import pytest

from pgm_explorer.export.files import export_scene
from pgm_explorer.figures.typesetting.latex import escaped
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.examples import example

EUROPEAN = "µ ę ș ¿ « „ þ đ ½ § €"
talk_and_worksheet = pytest.mark.parametrize(
    ("field", "settings"), [("notes", {}), ("title", {"sheet": "answers"})]
)


def export(folder, **settings):
    notes = export_scene(set_slide(example("by-hand"), **settings), folder / "a.tex")
    return (folder / "a.tex").read_text("utf-8"), notes


@talk_and_worksheet
def test_european_text_is_kept_and_latin_modern_is_optional(tmp_path, field, settings):
    text, notes = export(tmp_path, **{field: EUROPEAN}, **settings)
    assert r"µ \k{e} \textcommabelow{s} ¿ « „ þ đ ½ § €" in text
    assert not any("pdfLaTeX" in note for note in notes)
    assert [line for line in text.splitlines() if "lmodern" in line] == [
        r"\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}"
    ]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@talk_and_worksheet
def test_every_accepted_character_compiles(tmp_path, field, settings):
    accepted = " ".join(filter(escaped, map(chr, range(0x10000))))
    text, _ = export(tmp_path, **{field: accepted}, **settings)
    text = text.replace("% To print the speaker's notes too: ", "")
    (tmp_path / "a.tex").write_text(text, "utf-8")
    command = ["pdflatex", "-halt-on-error", "a.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert b"Missing character" not in (tmp_path / "a.log").read_bytes()
