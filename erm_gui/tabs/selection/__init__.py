"""Why a bound for one classifier fails for a chosen one, and how the VC proof repairs it."""

from erm_gui.tabs.common.blobs import DISTRIBUTION_VIEW
from erm_gui.tabs.selection import best, ghost, no_free_lunch, proof
from erm_gui.tabs.tab import Tab

TAB = Tab(
    "selection",
    {
        "best": best.VIEW,
        "ghost": ghost.VIEW,
        "proof": proof.VIEW,
        "no-free-lunch": no_free_lunch.VIEW,
        "distribution": DISTRIBUTION_VIEW,
    },
)
