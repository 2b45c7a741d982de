#!/usr/bin/env python3
"""Build the stand-alone app into dist/pgm-explorer:  python packaging/build.py"""

import shutil
import sys
import tempfile
from pathlib import Path

from launch import PYTHON, ROOT, provide_environment, provide_qt_libraries, run

APP = ROOT / "dist" / "pgm-explorer"


def main() -> None:
    provide_qt_libraries()
    provide_environment("build")
    run(str(PYTHON), "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "packaging/app.spec")
    shutil.copy(ROOT / "LICENSE", APP)
    if sys.platform == "linux":
        for name in (
            "resources/icon.svg",
            "packaging/pgm-explorer.desktop",
            "packaging/add-to-menu.sh",
        ):
            shutil.copy(ROOT / name, APP)
    check()
    print(f"Built {APP}")


def check() -> None:
    """A file that PyInstaller missed shows only when it is needed, so try everything once."""
    with tempfile.TemporaryDirectory() as folder:
        export = [str(APP / "pgm-explorer"), "export", "--size", "480x270", "--example"]
        for kind in ("png", "svg", "pdf", "pptx", "gif", "pgmscene"):
            run(*export, "iris", "-o", f"{folder}/slide.{kind}")
        run(*export, "words-tiny", "-o", f"{folder}/words.pdf")
        # Without chardet's models, the class column's name would not be found.
        table = Path(folder, "trees.csv")
        table.write_text("высота,обхват,порода\n" + "1,2,береза\n3,5,сосна\n" * 3, "cp1251")
        run(str(APP / "pgm-explorer"), "fit", str(table), "--label", "порода")


if __name__ == "__main__":
    main()
