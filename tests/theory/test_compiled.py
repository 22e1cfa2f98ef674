"""The helper process, tried in fresh interpreters on a small module of kernels."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from erm_gui.theory import compiled

KERNELS = """
from erm_gui.theory.compiled import kernel

@kernel("(f8,)")
def scaled(x):
    return {factor} * x
"""
REPORT = """
scaled = compiled.load("toy_kernels").scaled
print(scaled(1.0), len(compiled._children), len(scaled.stats.cache_misses))
"""


@pytest.fixture
def run(tmp_path):
    def run(script):
        path = os.pathsep.join([str(tmp_path), str(Path(compiled.__file__).parents[2])])
        env = os.environ | {"PYTHONPATH": path, "XDG_CACHE_HOME": str(tmp_path / "cache")}
        env.pop("NUMBA_CACHE_DIR", None)
        command = [sys.executable, "-B", "-c", f"from erm_gui.theory import compiled\n{script}"]
        done = subprocess.run(command, env=env, text=True, timeout=120, capture_output=True)
        assert done.returncode == 0, done.stderr
        run.said = done.stderr
        return done.stdout.split()

    return run


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache by XDG_CACHE_HOME")
def test_a_child_compiles_only_when_the_cache_is_cold_or_stale(run, tmp_path):
    (tmp_path / "__pycache__").touch()  # as in a read-only install, no cache can go here
    (tmp_path / "toy_kernels.py").write_text(KERNELS.format(factor=2))
    assert run(REPORT) == ["2.0", "1", "0"]
    assert run.said.count("This happens once") == 1
    assert run(REPORT) == ["2.0", "0", "0"]
    assert not run.said
    (tmp_path / "toy_kernels.py").write_text(KERNELS.format(factor=30))
    assert run(REPORT) == ["30.0", "1", "0"]


def test_a_kernel_is_recompiled_when_a_module_that_it_imports_changes(run, tmp_path):
    source = "from toy_factor import FACTOR" + KERNELS.format(factor="FACTOR")
    (tmp_path / "toy_kernels.py").write_text(source)
    (tmp_path / "toy_factor.py").write_text("FACTOR = 2")
    assert run(REPORT) == ["2.0", "1", "0"]
    (tmp_path / "toy_factor.py").write_text("FACTOR = 30")
    assert run(REPORT) == ["30.0", "1", "0"]
    assert run(REPORT) == ["30.0", "0", "0"]


def test_preparing_loads_no_compiler_and_stopping_ends_the_child(run):
    script = """
import platformdirs, sys, threading, time, pathlib, tempfile
with tempfile.TemporaryDirectory() as empty:
    platformdirs.user_cache_path = lambda name: pathlib.Path(empty)
    threading.Thread(target=compiled.prepare).start()
    while not compiled._children:
        time.sleep(0.01)
    compiled.stop()
    print("numba" in sys.modules, {child.wait() != 0 for child in compiled._children.values()})
"""
    assert run(script) == ["False", "{True}"]
