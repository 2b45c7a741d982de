# PyInstaller's recipe for a one-folder app. Run it through packaging/build.py.
import sys
import tomllib
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

root = Path(SPECPATH).parent
sys.path.insert(0, str(root))

from pgm_explorer.base.version import __version__


def icon_file():
    """Render the icon as a PNG, which PyInstaller converts for Windows and macOS."""
    if sys.platform == "linux":
        return None
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(root / "resources" / "icon.svg")).render(painter)
    path = str(Path(workpath) / "icon.png")
    image.save(path)
    return path


# All of these are imported by name at run time, which PyInstaller cannot see.
hidden = [f"matplotlib.backends.backend_{name}" for name in ("agg", "pdf", "svg")]
for package in ("pgm_explorer", "ziamath", "ziafont", "chardet", "pyreadstat"):
    hidden += collect_submodules(package)
# The same files as in the wheel. PyInstaller wants the folder that each goes into.
project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))
shipped = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
data = [
    (str(root / source), target if (root / source).is_dir() else str(Path(target).parent))
    for source, target in shipped.items()
]
data.append((str(root / "LICENSE"), "."))  # a signed bundle takes no file afterwards
for package in ("ziamath", "ziafont", "latex2mathml", "pptx", "chardet"):
    data += collect_data_files(package)

analysis = Analysis(
    [str(root / "pgm_explorer" / "__main__.py"), str(root / "packaging" / "windowed.py")],
    pathex=[str(root)],
    datas=data,
    hiddenimports=hidden,
    runtime_hooks=[str(root / "packaging" / "reader_hook.py")],
    # The tests install these, and other libraries import them if they are present.
    excludes=["sklearn", "pytest", "hypothesis", "mypy", "openpyxl", "IPython", "tkinter"],
    # python-pptx finds its templates through "oxml/..", so that folder has to exist.
    module_collection_mode={"pptx": "pyz+py"},
    hooksconfig={"matplotlib": {"backends": ["Agg"]}},
)
modules, icon = PYZ(analysis.pure), icon_file()


def program(name, script, console):
    """Make a program from the start-up hooks and one of the two scripts."""
    others = {"__main__", "windowed"} - {script}
    scripts = [entry for entry in analysis.scripts if entry[0] not in others]
    return EXE(modules, scripts, exclude_binaries=True, name=name, console=console, icon=icon)


programs = [program("pgm-explorer", "__main__", console=True)]
if sys.platform != "linux":
    programs.append(program("PGM Explorer", "windowed", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="pgm-explorer")

if sys.platform == "darwin":
    scene_type = "org.pgm-explorer.scene"
    BUNDLE(
        folder,
        name="PGM Explorer.app",
        icon=icon,
        bundle_identifier="org.pgm-explorer.app",
        version=__version__,
        info_plist={
            # PyInstaller would take both from whichever program it meets first or last.
            "CFBundleExecutable": "PGM Explorer",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "PGM Explorer scene",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [scene_type],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": scene_type,
                    "UTTypeDescription": "PGM Explorer scene",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["pgmscene"]},
                }
            ],
        },
    )
