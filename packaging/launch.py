#!/usr/bin/env python3
"""Run PGM Explorer from a checkout, with nothing installed but Python.

    python packaging/launch.py [ARGUMENTS]        the program, with its usual arguments
    python packaging/launch.py test [ARGUMENTS]   the tests, with pytest's arguments

The first run makes an environment in .venv. It is brought up to date when pyproject.toml changes,
and made afresh if it no longer starts.
"""

import hashlib
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
WITHOUT_WINDOW = {"fit", "export", "words", "examples", "--version", "--help", "-h"}


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs on whatever Python the user has
        sys.exit("PGM Explorer needs Python 3.11 or newer.")
    testing = arguments[:1] == ["test"]
    if not WITHOUT_WINDOW.intersection(arguments[:1]):
        provide_qt_libraries()
    if testing:
        provide_browser()
    provide_environment("test" if testing else "")
    if testing:
        # The whole suite runs on two cores. Chosen tests are quicker in one process.
        options = arguments[1:] or ["--numprocesses=2", "--dist=worksteal"]
        return subprocess.call([PYTHON, "-m", "pytest", *options], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "pgm_explorer", *arguments])


def provide_qt_libraries() -> None:
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return
    qt = runpy.run_path(str(ROOT / "pgm_explorer" / "base" / "qt_libraries.py"))
    missing = qt["missing_packages"]({**qt["ALWAYS"], **qt["FOR_X11"]})
    if not missing:
        return
    if os.geteuid() != 0:
        sys.exit(
            f"Qt needs some system libraries. Run this first:\n{qt['install_command'](missing)}"
        )
    say("Installing Qt's system libraries.")
    install_packages(*missing)


def provide_browser() -> None:
    """Install Chromium for the web page's tests. Without it they are skipped, and say so."""
    if shutil.which("chromedriver") or not shutil.which("apt-get") or os.geteuid() != 0:
        return
    say("Installing Chromium, for the tests of the web page.")
    try:
        install_packages("chromium", "chromium-driver")
    except SystemExit as failure:  # some distributions have no such packages
        say(str(failure))


def install_packages(*packages: str) -> None:
    # One unreachable source fails the update, yet the install may still work.
    subprocess.call(["apt-get", "update", "-qq"], stdout=sys.stderr)
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)


def provide_environment(extra: str) -> None:
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    usable = any(ENVIRONMENT.glob("installed-*")) and environment_starts()
    installed = stamp.read_text() if usable and stamp.exists() else None
    if installed is not None and extra in installed:
        return
    say(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.")
    if not usable:
        run(sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT))
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    run(*pip, "--editable", f".[{extra}]" if extra else ".")
    link_by_relative_path()
    # pip compiles what it installs, but not an editable package, which would then start slowly.
    run(str(PYTHON), "-m", "compileall", "-q", "pgm_explorer")
    stamp.write_text(f"{installed or ''} {extra}")


def environment_starts() -> bool:
    """Return False if the Python that made the environment was removed or replaced."""
    command = [str(PYTHON), "-I", "-c", "import pip"]
    return PYTHON.exists() and not subprocess.run(command, capture_output=True).returncode


def link_by_relative_path() -> None:
    """Replace the checkout's path in the environment by a relative one, which is ASCII.

    pip writes the path in UTF-8, and Python 3.11 reads it in the locale's encoding. On Windows, a
    folder such as Łukasz would then stop Python from starting.
    """
    for link in ENVIRONMENT.glob("**/site-packages/*pgm_explorer.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n", "ascii")


def run(*command: str) -> None:
    """Run a step with its output on standard error, since standard output is the program's."""
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    if subprocess.call(command, cwd=ROOT, env=environment, stdout=sys.stderr):
        sys.exit(f"This step failed, for the reason above: {' '.join(command)}")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
