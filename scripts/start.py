"""Sets erm-gui up in .venv, then opens it. Needs nothing but Python 3.11 or newer.

python3 scripts/start.py [ARGUMENTS]         run erm-gui
python3 scripts/start.py --test [ARGUMENTS]  run the tests; needs no display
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
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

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


def set_up(extras: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"erm-gui needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if sys.platform == "linux":
        install_system_packages()
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:12]
    receipts = [VENV / f"installed-{project}-{part}" for part in ("app", *extras)]
    if PYTHON.exists() and all(receipt.exists() for receipt in receipts):
        return
    print(f"Installing erm-gui into {VENV}. This takes a minute or two, once.", flush=True)
    run(sys.executable, "-m", "venv", VENV)
    wanted = f"{ROOT}[{','.join(extras)}]" if extras else ROOT
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", wanted)
    for receipt in receipts:
        receipt.touch()


def main(arguments: "list[str]") -> int:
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
