"""Sets erm-gui up in .venv, then opens it. Needs nothing but Python 3.11 or newer.

python3 scripts/start.py [ARGUMENTS]         run erm-gui
python3 scripts/start.py --test [ARGUMENTS]  run the tests; needs no display
python3 scripts/start.py --bundle            build dist/erm-gui, which runs without Python
python3 scripts/start.py --setup [EXTRAS]    only set up, e.g. with: test lint bench
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
IN_VENV = "Scripts/python.exe" if os.name == "nt" else "bin/python"
PYTHON = VENV / IN_VENV

# What Qt links against on Linux, and the Debian package that brings it (and the rest with it).
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def run(*command: "str | Path") -> None:
    if subprocess.call(command):
        sys.exit("Set-up failed at: " + " ".join(map(str, command)))


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages() -> None:
    missing = {name: package for name, package in LIBRARIES.items() if not loads(name)}
    if not PYTHON.exists() and not importlib.util.find_spec("ensurepip"):
        missing["Python's venv"] = f"python3.{sys.version_info.minor}-venv"
    if not missing:
        return
    sudo = ["sudo"] if os.geteuid() else []
    if not all(map(shutil.which, [*sudo, "apt-get"])):
        sys.exit(f"Install {', '.join(missing)} with your package manager, and run this again.")
    print("Installing system packages:", *missing.values(), flush=True)
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    run(*apt, "update")
    run(*apt, "install", "-y", "--no-install-recommends", *missing.values())


def check_system() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"erm-gui needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if sys.platform == "linux":
        install_system_packages()


def install(venv: Path, *wanted: str) -> None:
    run(sys.executable, "-m", "venv", venv)
    pip = [venv / IN_VENV, "-I", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    run(*pip, "install", *wanted)


def digest(*files: Path) -> str:
    return hashlib.sha256(b"".join(map(Path.read_bytes, files)) + bytes(ROOT)).hexdigest()[:12]


def set_up(extras: "list[str]") -> None:
    project = digest(ROOT / "pyproject.toml")
    receipts = [VENV / f"installed-{project}-{part}" for part in ("app", *extras)]
    if not (PYTHON.exists() and all(receipt.exists() for receipt in receipts)):
        print(f"Installing erm-gui into {VENV}. This takes a minute or two, once.", flush=True)
        install(VENV, "-e", f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT))
        for receipt in receipts:
            receipt.touch()
    solvers = digest(ROOT / "pyproject.toml", *sorted(ROOT.glob("erm_gui/theory/**/*.py")))
    if not (receipt := VENV / f"compiled-{solvers}").exists():
        print("Preparing the exact solvers. This takes about half a minute, once.", flush=True)
        run(PYTHON, "-m", "compileall", "-q", ROOT / "erm_gui")
        run(PYTHON, "-c", "from erm_gui.theory import compiled; compiled.prepare()")
        receipt.touch()


def bundle() -> None:
    """Build in a new environment, so that the bundle holds nothing that erm-gui does not need."""
    print("Building the bundle. This takes a few minutes.", flush=True)
    shutil.rmtree(work := ROOT / "build", ignore_errors=True)
    install(work / "env", f"{ROOT}[bundle]")
    for plugin in work.rglob("libqgtk3.so"):  # it would bring half of this system's desktop along
        plugin.unlink()
    build = [work / "env" / IN_VENV, "-I", "-m", "PyInstaller", "--noconfirm", "--log-level=ERROR"]
    recipe = shutil.copytree(ROOT / "scripts/bundle", work / "recipe") / "erm-gui.spec"
    run(*build, "--workpath", work, "--distpath", ROOT / "dist", recipe)
    shutil.rmtree(work)


def main(arguments: "list[str]") -> int:
    check_system()
    if arguments == ["--bundle"]:
        bundle()
        return 0
    if arguments[:1] == ["--setup"]:
        set_up(arguments[1:])
        return 0
    if arguments[:1] == ["--test"]:
        set_up(["test"])
        return subprocess.call(
            [PYTHON, "-m", "pytest", "-q", "-n", "auto", *arguments[1:]], cwd=ROOT
        )
    set_up([])
    return subprocess.call([PYTHON, "-m", "erm_gui", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
