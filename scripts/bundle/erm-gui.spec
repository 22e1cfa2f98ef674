# PyInstaller's recipe. `scripts/start.py --bundle` runs it, in an environment of its own.
import os
import platform
import re
import shutil
import subprocess
import sys
from importlib import metadata
from importlib.resources import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
import notices
import shipped_kernels

script = "import sys; from erm_gui.theory import compiled; sys.exit(not compiled.compile_all())"
for family in shipped_kernels.families():
    settings = os.environ | shipped_kernels.settings(family) | {"PYTHONPATH": SPECPATH}
    subprocess.run([sys.executable, "-P", "-c", script], env=settings, check=True)

source = "".join(path.read_text("utf-8") for path in files("erm_gui").rglob("*.py"))
with_data = "erm_gui_resources", "ziamath", "ziafont", "latex2mathml", "chardet", "pptx"
parts = Analysis(
    ["launch.py"],
    hiddenimports=[
        *collect_submodules("erm_gui"),
        *collect_submodules("chardet"),
        *set(re.findall(r"scipy(?:\.io\.arff|\.\w+)", source)),  # which SciPy loads on first use
        "erm_gui_resources",
    ],
    datas=[
        *(data for package in with_data for data in collect_data_files(package)),
        *copy_metadata("erm-gui"),
        (shipped_kernels.FOLDER, "kernels"),
    ],
    excludes=["tkinter", "readline", "setuptools", "PySide6.QtNetwork", "PySide6.QtQml"],
    # The kernels' cache is named after their source, and pptx finds its templates from its folders.
    module_collection_mode={"erm_gui.theory": "pyz+py", "pptx": "pyz+py"},
)
# Windows has these itself, and another copy of ICU would break Qt. We draw without OpenGL.
needless = re.compile(r"(icu|api-ms-win-|ucrtbase|opengl32sw).*\.dll", re.IGNORECASE)
parts.binaries = [part for part in parts.binaries if not needless.fullmatch(Path(part[0]).name)]
modules, icon = PYZ(parts.pure), str(files("erm_gui_resources") / "icon.png")


def program(name, console):
    own_icon = None if sys.platform == "linux" else icon  # where only the window has one
    contents = modules, parts.scripts, [("X utf8", None, "OPTION")]
    return EXE(*contents, name=name, console=console, icon=own_icon, exclude_binaries=True)


programs = [program("erm-gui", console=False)]
if sys.platform == "win32":
    programs.append(program("erm-gui-console", console=True))
collected = COLLECT(*programs, parts.binaries, parts.datas, name="erm-gui")
folder = Path(collected.name)
if sys.platform == "win32":  # where a typed `erm-gui` prefers a .com, and a double-click is on the .exe
    (folder / "erm-gui-console.exe").rename(folder / "erm-gui.com")
if sys.platform == "darwin":
    app = BUNDLE(collected, name="erm-gui.app", icon=icon)
    shutil.rmtree(folder)
    shutil.move(app.name, folder / "erm-gui.app")
    (folder / "erm-gui").symlink_to("erm-gui.app/Contents/MacOS/erm-gui")

everything = [*parts.pure, *parts.scripts, *parts.binaries, *parts.datas]
notices.write([file for _, file, kind in everything if file and kind != "SYMLINK"], folder)
name = f"erm-gui-{metadata.version('erm-gui')}-{platform.system()}-{platform.machine()}".lower()
kind = "zip" if os.name == "nt" else "gztar"  # a zip file would lose links and the right to run
archive = shutil.make_archive(str(folder.with_name(name)), kind, folder.parent, folder.name)
print(f"Built {folder}. Hand out {archive}.")
