"""Runs erm-gui from a checkout in which it is installed."""

import sys

from erm_gui.cli import main

if __name__ == "__main__":
    sys.exit(main())
