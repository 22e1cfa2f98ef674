"""The bundle's program: erm-gui, or one of its child processes."""

import io
import multiprocessing
import os
import runpy
import sys

import shipped_kernels

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as `main` does, but before NumPy loads
os.environ.update(shipped_kernels.settings(shipped_kernels.this_family()))
if sys.platform == "linux" and not {"LANG", "LC_ALL", "LC_CTYPE"} & set(os.environ):
    os.environ["LC_CTYPE"] = "C.UTF-8"  # as Python itself would, or Qt complains
has_console = sys.stderr is not None
if not has_console:
    sys.stdout, sys.stderr = io.StringIO(), io.StringIO()
multiprocessing.freeze_support()
if sys.argv[1:] == ["-P", "-m", "erm_gui.tables.binary"]:
    runpy.run_module(sys.argv[-1], run_name="__main__")
    sys.exit()

from erm_gui.cli import main  # noqa: E402

if (status := main()) and not has_console:  # as when a wrong file is dropped on the program
    from PySide6.QtWidgets import QApplication, QMessageBox

    app = QApplication.instance() or QApplication([])
    box = QMessageBox(QMessageBox.Icon.Warning, "erm-gui", sys.stderr.getvalue())
    box.setTextFormat(box.textFormat().PlainText)
    box.exec()
sys.exit(status)
