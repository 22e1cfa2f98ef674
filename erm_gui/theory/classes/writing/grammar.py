"""Names, inequalities and combinations. `not` and `signed` bind first, then `and`, then `or`."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from math import lcm
from typing import NamedTuple

import numpy as np

from erm_gui.refusal import Refusal
from erm_gui.theory.classes.combining.pointwise import And, Or
from erm_gui.theory.classes.combining.variants import Not, Signed
from erm_gui.theory.classes.hypothesis_class import HypothesisClass
from erm_gui.theory.classes.lifting.inequality import Inequality
from erm_gui.theory.classes.writing.expressions import ExpressionReader, Terms, added, no_such_class
from erm_gui.theory.classes.writing.tokens import Slip, Token, Tokens

MOST_PARTS, MOST_PARAMETERS, MOST_PREFIXES = 8, 28, 8
_LONGEST_NAME = 44
_OF_A_CLASS = {"name", "<", ">", "and", "or", "not", "signed"}  # and of no expression


def key_of(name: str, classes: Mapping[str, HypothesisClass]) -> str | None:
    """Return the key that a name stands for, whatever its case, hyphens and spaces."""
    squeezed = re.sub(r"[-_\s]", "", name.lower())
    return next((key for key in classes if re.sub("[- ]", "", key) == squeezed), None)


class _Part(NamedTuple):
    F: HypothesisClass
    tex: str
    plain: str
    needs_brackets: bool = False  # inside another

    def bracketed(self) -> "_Part":
        return _Part(self.F, f"({self.tex})", f"({self.plain})") if self.needs_brackets else self


def read_class(text: str, classes: Mapping[str, HypothesisClass]) -> HypothesisClass:
    """Return the class that a text describes, or raise a Refusal that points at the slip."""
    return _ClassReader(text, classes).whole()


class _ClassReader:
    def __init__(self, text: str, classes: Mapping[str, HypothesisClass]) -> None:
        self._tokens, self._classes = Tokens(text, classes), classes
        self._used: Counter[str] = Counter()  # by how many inequalities so far, each letter
        self._expressions = ExpressionReader(self._tokens, list(classes), self._used.__getitem__)
        self._named: list[HypothesisClass] = []
        self._parts = self._prefixes = 0

    def whole(self) -> HypothesisClass:
        tokens = self._tokens
        if tokens.next.kind == "end":
            raise Refusal("write a class, such as discs, y > a*x + b or intervals or intervals")
        F, tex, plain, _ = self._joined("or")
        if tokens.next.kind == ")":
            raise tokens.slip("this bracket was never opened")
        if tokens.next.kind != "end":
            raise tokens.unexpected("“and”, “or” or the end")
        if F not in self._named:
            short = plain if len(plain) <= _LONGEST_NAME else plain[: _LONGEST_NAME - 1] + "…"
            F.name, F.member, F.rule = f"the sets “{short}”", "member", tex
            F.says_plus = "in" if self._named else "where"
        return F

    def _joined(self, word: str) -> _Part:
        parts: list[_Part] = []
        while not parts or self._tokens.take(word):
            parts.append(self._joined("and") if word == "or" else self._prefixed())
        if len(parts) == 1:
            return parts[0]
        members, texs, plains, _ = zip(*(part.bracketed() for part in parts), strict=True)
        F = (Or if word == "or" else And)(*members)
        return _Part(F, rf"\text{{ {word} }}".join(texs), f" {word} ".join(plains), True)

    def _prefixed(self) -> _Part:
        if not (word := self._tokens.take("not", "signed")):
            return self._single()
        self._prefixes += 1
        if self._prefixes > MOST_PREFIXES:
            raise self._tokens.slip(f"use “not” and “signed” at most {MOST_PREFIXES} times", word)
        F, tex, plain, _ = self._prefixed().bracketed()
        F = (Not if word.kind == "not" else Signed)(F)
        return _Part(F, rf"\text{{{word.kind} }}{tex}", f"{word.kind} {plain}")

    def _single(self) -> _Part:
        tokens = self._tokens
        if tokens.next.kind == "(" and self._brackets_hold_a_class():
            with tokens.brackets():
                return self._joined("or")
        self._parts += 1
        if self._parts > MOST_PARTS:
            raise tokens.slip(f"a class has at most {MOST_PARTS} parts")
        if tokens.next.kind in ("end", "and", "or", ")"):
            raise tokens.unexpected("a class")
        name = tokens.take("name")
        return self._by_name(name) if name else self._inequalities()

    def _brackets_hold_a_class(self) -> bool:
        depth = 0
        for token in self._tokens.all[self._tokens.place :]:
            depth += (token.kind == "(") - (token.kind == ")")
            if not depth or token.kind in _OF_A_CLASS:
                break
        return token.kind in _OF_A_CLASS

    def _by_name(self, name: Token) -> _Part:
        tokens, key = self._tokens, str(key_of(name.text, self._classes))
        if (F := self._classes.get(key)) is None:
            raise tokens.slip(no_such_class(name.text, list(self._classes)), name)
        if tokens.next.kind == "(":
            if not (parameter := F.parameter):
                raise tokens.slip(f"{key} takes no parameter")
            with tokens.brackets():
                if not tokens.next.text.isdecimal() or not (number := tokens.take("number")):
                    raise tokens.slip(
                        f"{key} takes a whole number, as in {key}({parameter.default})"
                    )
            try:
                F = F.configured(box=None, **{parameter.name: int(number.text)})
            except Refusal as refusal:
                raise Slip(str(refusal), tokens.text, number.start, number.end) from None
        self._named.append(F)
        text = f"{key}({getattr(F, F.parameter.name)})" if F.parameter else key
        return _Part(F, rf"\text{{{text}}}", text)

    def _inequalities(self) -> _Part:
        """Read `left > right`, or a chain such as `a < x < b`, which stands for both."""
        tokens, start = self._tokens, self._tokens.next
        sides = [self._expressions.sum()]
        signs: list[str] = []
        while len(signs) < 2 and (sign := tokens.take("<", ">")):
            signs.append(sign.kind)
            sides.append(self._expressions.sum())
        if not signs:
            raise tokens.unexpected("> or <")
        positive = [
            added(*((left.terms, right.terms) if sign == ">" else (right.terms, left.terms)), -1)
            for sign, (left, right) in zip(signs, pairwise(sides), strict=True)
        ]
        letters = [sorted({letter for letter, _, _ in terms} - {""}) for terms in positive]
        if shared := len(letters) > 1 and sorted({*letters[0]} & {*letters[1]}):
            raise tokens.slip(f"two inequalities cannot share the parameter {shared[0]}", start)
        if max(map(len, letters)) > MOST_PARAMETERS:
            raise tokens.slip(f"an inequality has at most {MOST_PARAMETERS} parameters", start)
        self._used.update(letter for own in letters for letter in own)
        first, *second = map(_lifted, positive, letters)
        tex, plain = sides[0].tex, sides[0].plain
        for sign_kind, side in zip(signs, sides[1:], strict=True):
            tex, plain = f"{tex} {sign_kind} {side.tex}", f"{plain} {sign_kind} {side.plain}"
        return _Part(And(first, *second) if second else first, tex, plain, True)


def _lifted(terms: Terms, letters: list[str]) -> Inequality:
    size = 1 + max((i + j for _, i, j in terms), default=0)
    common = lcm(*(value.denominator for value in terms.values()))
    stack = np.zeros((1 + len(letters), size, size), dtype=object)
    for (letter, i, j), value in terms.items():
        stack[["", *letters].index(letter), i, j] = int(value * common)
    return Inequality(stack[0], stack[1:])
