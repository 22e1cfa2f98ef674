"""The command line. It loads only what the chosen command needs."""

import argparse
import faulthandler
import io
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from erm_gui.cli import homework, points, scenes
from erm_gui.refusal import Refusal

_SYSTEM_LIBRARIES = "On Debian or Ubuntu, 'python3 scripts/start.py' in a checkout installs it."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"erm-gui: {message} (see '{self.prog} --help')\n")


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="erm-gui",
        description="Statistical learning theory that you can touch. "
        "With no command, 'erm-gui [SCENE]' opens the window.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    scenes.add_commands(commands)
    points.add_commands(commands)
    homework.add_commands(commands)
    if not arguments or arguments[0] not in (*commands.choices, "-h", "--help"):
        arguments = ["open", *arguments]
    return parser.parse_args(arguments)


def _spelled(message: str, book: Any) -> str:
    from erm_gui.figure.notation import with_meanings
    from erm_gui.figure.symbols import notation_of

    return with_meanings(message, notation_of(book))


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would give a pipe its old code page
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    arguments = _parse(list(sys.argv[1:] if argv is None else argv))
    # Our matrices are small, and BLAS threads would spin on the cores that the trials use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform != "win32":  # where it also reports the exceptions that the system handles
        faulthandler.enable(2)  # a crash in compiled code would otherwise end without a word
    try:
        arguments.run(arguments)
        return 0
    except BrokenPipeError:
        return 141
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except Refusal as error:
        message = _spelled(str(error), getattr(arguments, "notation", ""))
    except ModuleNotFoundError as error:
        message = f"the package {error.name} is missing; 'python3 scripts/start.py' installs it"
    except ImportError as error:
        message = f"a system library is missing: {error}. {_SYSTEM_LIBRARIES}"
    except KeyboardInterrupt:
        print("erm-gui: interrupted", file=sys.stderr)
        return 130
    print("erm-gui:", " ".join(message.split()), file=sys.stderr)
    return 1
