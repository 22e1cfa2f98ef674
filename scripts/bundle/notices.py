"""Gathers the licences of all that a bundle holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

_IS_NOTICE = re.compile(
    r"licen[cs]e|copying|notice|authors|/METADATA$|/sboms/.*\.spdx$", re.IGNORECASE
)
_PREFACE = """\
erm-gui comes with the software listed below. The licences folder has the notices of each.

Qt, PySide6 and Shiboken are used under the GNU LGPL, version 3, and GEOS (in shapely) under version
2.1. They are separate libraries in the _internal folder, and you may replace them with your own.
Their source is at https://code.qt.io and https://libgeos.org. The parts of Qt that others wrote are
listed at https://doc.qt.io/qt-6/licenses-used-in-qt.html. The fonts are Inter, STIX Two Math and
DejaVu Sans. Each font file holds its own notice.
"""


def _copy(files: Iterable[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, file in enumerate(files, 1):
        name = f"{number}-{file.name}" if (folder / file.name).exists() else file.name
        shutil.copyfile(file, folder / name)


def _debian_package(library: Path) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    found = subprocess.run(
        ["dpkg-query", "-S", f"*/{library.name}"], capture_output=True, text=True
    )
    return found.stdout.partition(":")[0]


def write(sources: Iterable[str], bundle: Path) -> None:
    """Write NOTICES.txt and the licences folder, given where the bundle's files came from."""
    left, folder = {Path(source).resolve() for source in sources}, bundle / "licences"
    shutil.copytree(Path(__file__).with_name("licences"), folder / "Qt")
    python = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    _copy([file for place in python for file in place.glob("LICENSE*.txt")], folder / "Python")
    lines = [f"Python {sys.version.split()[0]}, with its own libraries"]
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        files = {Path(file.locate()).resolve(): file for file in package.files or ()}
        if left & set(files):
            left -= set(files)
            notices = (path for path, name in files.items() if _IS_NOTICE.search(str(name)))
            _copy([path for path in notices if path.suffix[:3] != ".py"], folder / package.name)
            lines.append(f"{package.name} {package.version}")
    libraries = sorted(path for path in left if {".so", ".dll", ".dylib"} & set(path.suffixes))
    system = [path for path in libraries if not path.is_relative_to(python[1].resolve())]
    for name in sorted({_debian_package(path) or path.name for path in system}):
        if (notice := Path("/usr/share/doc", name, "copyright")).exists():
            _copy([notice], folder / name)
        lines.append(f"{name}, from the system that built this")
    if sys.platform == "linux":  # Debian's notices refer to these
        _copy(Path("/usr/share/common-licenses").glob("*-*"), folder / "common-licenses")
    (bundle / "NOTICES.txt").write_text("\n".join([_PREFACE, *lines, ""]), encoding="utf-8")
