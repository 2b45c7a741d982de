#!/usr/bin/env python3
"""Build the stand-alone app into dist:  python packaging/build.py"""

import shutil
import sys
import tempfile
from pathlib import Path

from launch import PYTHON, ROOT, provide_environment, provide_qt_libraries, run

FOLDER, BUNDLE = ROOT / "dist" / "pgm-explorer", ROOT / "dist" / "PGM Explorer.app"
APP = BUNDLE if sys.platform == "darwin" else FOLDER
COMMAND = str((BUNDLE / "Contents" / "MacOS" if APP == BUNDLE else FOLDER) / "pgm-explorer")
# These files register the app with the desktop. On macOS the bundle does that by itself.
EXTRAS = {
    "linux": ("resources/icon.svg", "packaging/pgm-explorer.desktop", "packaging/add-to-menu.sh"),
    "win32": ("packaging/register-scenes.cmd",),
}
WRITE_BINARY_TABLES = """
import sys, pandas, pyreadstat, rdata
iris = pandas.read_csv("resources/data/iris.csv").set_axis([*"abcd", "species"], axis=1)
rdata.write_rds(f"{sys.argv[1]}/iris.rds", iris.astype({"species": "category"}))
pyreadstat.write_sav(iris, f"{sys.argv[1]}/iris.sav")
pyreadstat.write_dta(iris, f"{sys.argv[1]}/iris.dta")
"""


def main() -> None:
    provide_qt_libraries()
    provide_environment("build")
    run(str(PYTHON), "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "packaging/app.spec")
    for name in ("LICENSE", *EXTRAS.get(sys.platform, ())):
        shutil.copy(ROOT / name, FOLDER)
    check()
    print(f"Built {APP}")


def check() -> None:
    """Try every feature once, because a file that PyInstaller missed shows only when used."""
    with tempfile.TemporaryDirectory() as folder:
        export = [COMMAND, "export", "--size", "480x270", "--example"]
        for kind in ("png", "svg", "pdf", "pptx", "gif", "html", "pgmscene"):
            run(*export, "iris", "-o", f"{folder}/slide.{kind}")
        run(*export, "words-tiny", "-o", f"{folder}/words.pdf")
        # Without chardet's models, the class column's name would not be found.
        table = Path(folder, "trees.csv")
        table.write_text("высота,обхват,порода\n" + "1,2,береза\n3,5,сосна\n" * 3, "cp1251")
        run(COMMAND, "fit", str(table), "--label", "порода")
        run(str(PYTHON), "-c", WRITE_BINARY_TABLES, folder)
        for kind in ("rds", "sav", "dta"):
            run(COMMAND, "fit", f"{folder}/iris.{kind}")


if __name__ == "__main__":
    main()
