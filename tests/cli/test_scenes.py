import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from erm_gui.cli import main
from erm_gui.course.files import read_deck
from erm_gui.tabs import TITLES

ROOT = Path(__file__).parents[2]


def run(*arguments, **environment):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE")
    env = {key: value for key, value in os.environ.items() if key not in hidden} | environment
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, env=env, capture_output=True, encoding="utf-8", timeout=120, check=False
    )


def own(folder):
    """Return the environment of a window with an autosave of its own."""
    return dict.fromkeys(("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder))


def test_list_starts_with_the_tabs(capsys):
    assert main(["list"]) == 0
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert names[:6] == list(TITLES)
    assert len(set(names)) == len(names) >= 26


def test_a_pipe_gets_utf_8_whatever_the_code_page(capsys):
    main(["list"])
    listed = capsys.readouterr().out
    assert not listed.isascii()
    assert run("-m", "erm_gui", "list", PYTHONIOENCODING="cp1252").stdout == listed
    assert "数据" in run("-m", "erm_gui", "数据", "-数据", PYTHONIOENCODING="cp1252").stderr


def test_an_export_finds_fonts_for_other_scripts(tmp_path):
    """Without a font, each letter is the same box."""

    def drawn(headline):
        path = tmp_path / "a.png"
        run("-m", "erm_gui", "export", "shattering", "--set", f"headline={headline}", "-o", path)
        with Image.open(path) as image:
            return image.tobytes()

    assert drawn("שלום سلام") != drawn("תודה شكرا")


def test_a_file_from_the_finder_opens(qapp, tmp_path):
    assert main(["export", "selection", "-o", str(path := tmp_path / "a.json")]) == 0
    script = """
import os, sys
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from erm_gui.cli import main
def opening(app, run=QApplication.exec):
    (window,) = (w for w in app.topLevelWidgets() if hasattr(w, "canvas"))
    window.windowTitleChanged.connect(lambda title: os._exit(not title.startswith("a.json")))
    app.sendEvent(app, QFileOpenEvent(sys.argv[1]))
    return run()
QApplication.exec = opening
main([])"""
    assert run("-c", script, path, QT_QPA_PLATFORM="offscreen", **own(tmp_path)).returncode == 0


@pytest.mark.parametrize("command", ["--help", "list"])
def test_light_commands_load_neither_qt_nor_the_compiler(command):
    done = run("-X", "importtime", "-m", "erm_gui", command)
    assert done.returncode == 0
    assert "PySide6" not in done.stderr and "numba" not in done.stderr


def test_export_needs_no_display(tmp_path):
    done = run(
        ROOT / "main.py", "export", "shattering", "-o", tmp_path / "a.png", "--size", "800x600"
    )
    assert (done.returncode, done.stderr) == (0, "")
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (800, 600)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_missing_display_is_named():
    done = run("-m", "erm_gui")
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1 and "no display" in done.stderr


def test_set_changes_the_scene(qapp, tmp_path):
    settings = ["n=50", "epsilon=1e-2", "distribution=moons", 'zoom={"factor": 2}', "revealed=0"]
    assert (
        main(
            [
                "export",
                "overfitting",
                "-o",
                str(tmp_path / "a.json"),
                *(f"--set={s}" for s in settings),
            ]
        )
        == 0
    )
    state = read_deck(tmp_path / "a.json").scenes[0].state
    assert (state.n, state.epsilon, len(state.distribution), state.zoom.factor) == (50, 0.01, 16, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nowhere -o a.png", "neither a file nor a bundled scene"),
        ("shattering -o a.bmp", "must end in"),
        ("shattering -o a.gif", "nothing plays"),
        ("shattering -o no/a.png", "no folder"),
        ("shattering -o a.png --size 99999x99999", "each side"),
        ("shattering -o a.png --size big", "WIDTHxHEIGHT"),
        ("shattering -o a.png --set colour=red", "the settings are view, seed"),
        ("shattering -o a.png --set view=x", "view: must be one of"),
        ("overfitting -o a.png --set epsilon=nan", "epsilon"),
        ("overfitting -o a.png --set n", "KEY=VALUE"),
        ("shattering --output=", "must end in"),
        ("shattering -o \udcff.png", "not valid Unicode"),
        ("lecture -o a.png", "--page"),
        ("shattering -o a.png --size 3.5x2.4", "with a unit"),
        ("shattering -o a.png --size 0x2in", "from 1 to 56 inches"),
        ("shattering -o a.pptx --size 4000x64", "from 1 to 56 inches"),
        ("shattering -o a.png --panel 0", "has 2 panels, counted from 1"),
        ("shattering -o a.png --panel 3", "no panel 3"),
        ("shattering -o a.csv --panel 1", "only a picture"),
        ("shattering -o a.png --reveals", "reveals need"),
        ("lesson-0-risk -o a.pdf --reveals", "for students"),
        ("selection -o a.png --speed 2", "only a gif"),
        ("selection -o a.gif --speed 0", "speed must be"),
        ("selection -o a.gif --speed nan", "speed must be"),
        ("lecture -o a.png --page 0", "--page must be"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(
    qapp, tmp_path, monkeypatch, capsys, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    assert main(["export", *arguments.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="uses its signals and limits")
@pytest.mark.parametrize(
    ("mishap", "word"),
    [
        ("pictures.png = lambda *_: signal.raise_signal(signal.SIGSEGV)", "Segmentation fault"),
        ("pictures.png = lambda *_: signal.default_int_handler(2, None)", "interrupted"),
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))", "no room left"),
    ],
)
def test_an_export_never_ends_without_a_file_or_a_word(tmp_path, mishap, word):
    (path := tmp_path / "a.png").write_text("old")
    script = (
        "import resource, signal, sys; from erm_gui.cli import main; "
        "from erm_gui.qt.export import pictures; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); "
        f"{mishap}; sys.exit(main())"
    )
    done = run("-B", "-c", script, "export", "shattering", "-o", path)
    assert done.returncode and word in done.stderr
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_closing_the_window_stops_the_compiler(tmp_path):
    script = (
        "from PySide6.QtWidgets import QApplication; QApplication.exec = lambda _: 0; "
        "from erm_gui.theory import compiled; compiled.stop = lambda: print('stopped'); "
        "from erm_gui.cli import main; main([])"
    )
    done = run("-c", script, QT_QPA_PLATFORM="offscreen", **own(tmp_path))
    assert (done.returncode, done.stdout) == (0, "stopped\n")


def test_the_other_tabs_load_behind_the_first_figure(tmp_path):
    script = """
import os, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from erm_gui.qt.app import open_window
from erm_gui.theory import compiled
app = QApplication(["erm-gui", "-platform", "offscreen"])
window = open_window()
assert not {"numba", "ziamath", "pptx", "erm_gui.tabs.bounds"} & set(sys.modules)
timer = QTimer(interval=50)
loaded = lambda: "erm_gui.tabs.bounds" in sys.modules
timer.timeout.connect(lambda: loaded() and (compiled.stop(), os._exit(0)))
timer.start()
app.exec()"""
    assert run("-c", script, **own(tmp_path)).returncode == 0
