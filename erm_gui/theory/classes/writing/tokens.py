"""The words of a class's text, and how to point at one of them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from erm_gui.refusal import Refusal

MOST_CHARACTERS, MOST_DEPTH = 300, 20
_CONTEXT = 16  # characters quoted on each side of a slip

_SAME = {"−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "**": "^"}
_SAME |= {">=": ">", "≥": ">", "<=": "<", "≤": "<", "[": "(", "{": "(", "]": ")", "}": ")"}
_PATTERNS = {
    "keyword": r"(?:and|or|not|signed)\b",
    "number": r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?",
    "raised": "[⁰¹²³⁴⁵⁶⁷⁸⁹]+",
    "word": r"[a-zα-ω]+(?:_?[0-9]+|[₀-₉]+)?",
    "sign": r"\*\*|[<>]=|\S",
}


class Token(NamedTuple):
    kind: str  # "name", "end", a key of `_PATTERNS`, or a sign itself
    text: str
    start: int
    end: int


class Slip(Refusal):
    """A mistake in the characters from `start` to `end` of a class's text."""

    def __init__(self, cause: str, text: str = "", start: int = 0, end: int = 0) -> None:
        self.cause, self.start, self.end = cause, start, end
        before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
        quoted = f"{before}»{text[start:end][:40] or ' '}«{after}"
        super().__init__(f"{cause} (at character {start + 1}: {quoted})" if text else cause)


def name_pattern(names: Iterable[str]) -> str:
    """Match any of the names, with hyphens, spaces or nothing between their words."""
    return "|".join(
        re.sub("[- ]", r"[-_ ]*", name) for name in sorted(names, key=len, reverse=True)
    )


class Tokens:
    """A text's tokens, with a place among them."""

    def __init__(self, text: str, names: Iterable[str]) -> None:
        if len(text) > MOST_CHARACTERS:
            raise Refusal(f"a class has at most {MOST_CHARACTERS} characters, not {len(text):,}")
        patterns = {"name": rf"(?:{name_pattern(names)})\b", **_PATTERNS}
        any_token = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in patterns.items())
        self.text, self.all, self.place, self._depth = text, [], 0, 0
        for found in re.finditer(any_token, text, re.IGNORECASE):
            kind = {"sign": _SAME.get(found[0], found[0]), "keyword": found[0].lower()}
            group = str(found.lastgroup)
            self.all.append(Token(kind.get(group, group), found[0], *found.span()))
        self.all.append(Token("end", "", len(text), len(text)))

    @property
    def next(self) -> Token:
        return self.all[self.place]

    def take(self, *kinds: str) -> Token | None:
        """Step over the next token and return it, if it is of one of these kinds."""
        if self.next.kind not in kinds:
            return None
        self.place += 1
        return self.all[self.place - 1]

    def slip(self, cause: str, since: Token | None = None) -> Slip:
        """Point at the next token, or at all that was taken `since` an earlier one."""
        if since is None:
            return Slip(cause, self.text, self.next.start, self.next.end)
        return Slip(cause, self.text, since.start, self.all[self.place - 1].end)

    def unexpected(self, wanted: str) -> Slip:
        hints = {"=": "use > or <, not =", ",": "write a decimal point, not a comma"}
        return self.slip(hints.get(self.next.kind, f"expected {wanted}"))

    @contextmanager
    def brackets(self) -> Iterator[None]:
        """Read what stands between the next bracket and its partner."""
        if self._depth == MOST_DEPTH:
            raise self.slip(f"brackets nest at most {MOST_DEPTH} deep")
        opening, self._depth = self.next, self._depth + 1
        self.take("(")
        yield
        self._depth -= 1
        if self.next.kind == "end":
            raise Slip("this bracket is never closed", self.text, opening.start, opening.end)
        if not self.take(")"):
            raise self.unexpected("a closing bracket")
