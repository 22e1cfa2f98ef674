import sys

from erm_gui.cli import main

sys.exit(main())
