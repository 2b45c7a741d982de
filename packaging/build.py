#!/usr/bin/env python3
"""Build the stand-alone app into dist/pgm-explorer:  python packaging/build.py"""

import shutil
import sys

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
    print(f"Built {APP}")


if __name__ == "__main__":
    main()
