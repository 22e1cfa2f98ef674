"""A limit on a search. It counts steps and never reads a clock, so a slow machine agrees."""

from dataclasses import dataclass

MOST_WORK = 1e10  # each step is priced at about the nanoseconds that it takes


@dataclass
class Budget:
    """The work that is left. Once it is negative, the search that spent it has proved nothing."""

    left: float = MOST_WORK

    def spend(self, work: float) -> bool:
        """Pay for `work`, and tell whether there was enough."""
        self.left -= work
        return self.left >= 0
