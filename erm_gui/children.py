"""Starts a child process that talks to this one over a pipe."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess


def start_child(serve: Callable[[Connection], None]) -> tuple[BaseProcess, Connection]:
    """Run `serve` on its end of the pipe, and return the process and our end."""
    context = multiprocessing.get_context("spawn")  # a fork would inherit Qt's threads
    ours, theirs = context.Pipe()
    child = context.Process(target=serve, args=(theirs,), daemon=True)
    child.start()
    theirs.close()  # so that the pipe ends if the child does
    return child, ours
