"""What Windows and a MacBook need. The Mac's events and keys are simulated."""

import ctypes
import re
import sys
import threading

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from erm_gui.course import bundled
from erm_gui.course.files import deck_in_picture
from erm_gui.figure import keys, notation
from erm_gui.figure.symbols import notes
from erm_gui.qt.commands import help
from erm_gui.qt.saving import write_atomically
from tests.cli.test_scenes import own, run

Key, Held, Phase = Qt.Key, Qt.KeyboardModifier, Qt.ScrollPhase
COMMAND = Held.ControlModifier  # as Qt calls it
NOT_ON_A_MAC = re.compile(r"\b(Ctrl|Alt|Enter|F\d|Page ?(Up|Down)|[Rr]ight-click)\b")
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="is about Windows' own rules")


@pytest.fixture
def mac(monkeypatch, launch):
    def forget():
        notation.theirs.cache_clear()
        notation._bundled_lines.cache_clear()

    monkeypatch.setattr(keys, "IS_MAC", True)
    forget()
    yield launch()
    forget()


def test_texts_name_a_macs_keys(mac):
    tips = [widget.toolTip() for widget in mac.window.findChildren(QWidget)]
    assert "Add a page that is text alone (⇧⌘T)." in tips and "The next step (⌘↓)." in tips
    mac.key(Key.Key_N)
    assert "Control-click or Delete" in mac.window.hint.text()
    figures_keys = help.keys_page(mac.window).partition(" menu</h3>")[0]  # Qt names the menus'
    decks = map(bundled.deck, bundled.deck_titles())
    texts = [text for deck in decks for text in notation._strings(deck.model_dump(mode="json"))]
    shown = [notation.theirs(text, notes()) for text in texts]
    assert any("Control-click" in text for text in shown)
    assert not [text for text in (*tips, figures_keys, *shown) if NOT_ON_A_MAC.search(text)]
    assert notation.theirs(mine := "Enter the Ctrl+1 group", notes()) == mine


def test_a_lecture_needs_no_fn_key(mac):
    mac.menu("Open the lecture")
    mac.key(Key.Key_Down, COMMAND)
    mac.key(Key.Key_P, COMMAND | Held.AltModifier)
    assert mac.session.presenting and mac.session.workspace.document.page == 1
    mac.key(Key.Key_Up, COMMAND)
    assert mac.session.workspace.document.page == 0
    mac.key(Key.Key_F5)  # from a clicker
    assert not mac.session.presenting


def test_no_shortcut_is_the_macs_own_or_is_bound_twice(mac):
    bound = [key.toString() for action in mac.window.actions() for key in action.shortcuts()]
    taken = "H M Space Tab ` , Alt+H Alt+M Alt+D Alt+Esc Shift+Q Shift+3 Shift+4 Shift+5 Shift+/"
    assert not {f"Ctrl+{key}" for key in taken.split()} & set(bound)
    assert len(set(bound)) == len(bound)


def test_only_about_and_quit_move_to_a_macs_application_menu(user):
    guessed = re.compile(r"^(about|config|preference|options|setting|setup|quit|exit)|about$", re.I)
    actions = [a for menu in user.window.findChildren(QMenu) for a in menu.actions()]
    moved = [action.menuRole() for action in actions if guessed.search(action.iconText())]
    assert moved == [QAction.MenuRole.QuitRole, QAction.MenuRole.AboutRole]


def test_a_pinch_zooms_about_the_fingers_in_one_step(user):
    start, at = user.state, user.pixel((1, 1))
    on_screen, device = user.viewport.mapToGlobal(at), QPointingDevice.primaryPointingDevice()
    in_window = user.window.mapFromGlobal(on_screen)
    for _ in range(5):
        kind, places = Qt.NativeGestureType.ZoomNativeGesture, (in_window, in_window, on_screen)
        pinch = QNativeGestureEvent(kind, device, 2, *map(QPointF, places), 0.1, QPointF())
        QApplication.sendEvent(user.viewport, pinch)
    assert user.state.zoom.factor == pytest.approx(1.1**5, rel=1e-3)
    assert (user.pixel((1, 1)) - at).manhattanLength() <= 2
    user.menu("Undo")
    assert user.state == start


def test_two_fingers_zoom_in_one_step_until_they_lift(user):
    start, at = user.state, QPointF(user.pixel((1, 1)))
    swipe = [(Phase.ScrollBegin, 0), *[(Phase.ScrollUpdate, 6)] * 20]
    for phase, pixels in [*swipe, *[(Phase.ScrollMomentum, 80)] * 30, (Phase.ScrollEnd, 0)]:
        by, held = QPoint(1, pixels), (Qt.MouseButton.NoButton, Held.NoModifier)
        QApplication.sendEvent(user.viewport, QWheelEvent(at, at, by, 2 * by, *held, phase, True))
    assert user.state.zoom.factor == pytest.approx(1.25**2, rel=1e-2)
    user.menu("Undo")
    assert user.state == start


def test_backspace_removes_a_point(user):
    user.key(Key.Key_N)
    user.key(Key.Key_Backspace)
    assert len(user.state.points) == 3


@on_windows
def test_an_open_file_is_waited_for_and_then_named(tmp_path):
    (path := tmp_path / "marks.csv").write_bytes(b"old")
    with path.open("rb"), pytest.raises(OSError, match=r"marks\.csv.*another program has it open"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"
    threading.Timer(0.01, path.open("rb").close).start()
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new" and list(tmp_path.iterdir()) == [path]


@on_windows
@pytest.mark.parametrize("name", ["a?.png", "a:b.png", 'a".png', "a|b.png"])
def test_a_name_that_windows_cannot_hold_is_refused(tmp_path, name):
    with pytest.raises(OSError, match="cannot write"):
        write_atomically(tmp_path.joinpath(f"the {name}"), b"new")
    assert not list(tmp_path.iterdir())


@on_windows
def test_an_exception_that_windows_handles_is_not_called_fatal():
    script = """
import contextlib, ctypes
from erm_gui.cli import main
main(["list"])
with contextlib.suppress(OSError):
    ctypes.windll.kernel32.RaiseException(0x8001010D, 0, 0, None)  # as a file dialog does"""
    done = run("-c", script)
    assert (done.returncode, done.stderr) == (0, "")


_COPY_AND_QUIT = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from erm_gui.cli import main
def copying(app, run=QApplication.exec):
    (window,) = (w for w in app.topLevelWidgets() if hasattr(w, "canvas"))
    window.menus.actions["Copy the figure"].trigger()
    timer = QTimer(app, interval=50)
    timer.timeout.connect(lambda: "Copied" in window.banner.label.text() and window.close())
    timer.start()
    return run()
QApplication.exec = copying
main(["shattering"])"""


@on_windows
def test_office_finds_the_scene_on_the_clipboard_after_the_window_has_closed(tmp_path):
    assert run("-c", _COPY_AND_QUIT, **own(tmp_path)).returncode == 0
    user32, kernel32 = ctypes.WinDLL("user32"), ctypes.WinDLL("kernel32")
    user32.GetClipboardData.restype = kernel32.GlobalLock.restype = ctypes.c_void_p
    assert user32.OpenClipboard(None)
    try:
        for kind, start in (("PNG", b"\x89PNG"), ("image/svg+xml", b"<?xml")):
            held = ctypes.c_void_p(user32.GetClipboardData(user32.RegisterClipboardFormatW(kind)))
            assert held
            data = ctypes.string_at(kernel32.GlobalLock(held), kernel32.GlobalSize(held))
            assert data.startswith(start)
            assert deck_in_picture(data).scenes[0].state.tab == "shattering"
    finally:
        user32.CloseClipboard()
