"""One side of an inequality: a polynomial in x and y that is linear in all other letters."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable
from difflib import get_close_matches
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from erm_gui.theory.classes.writing.tokens import Token, Tokens

MOST_DEGREE, MOST_DIGITS = 10, 30

_GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεζηθκλμνξρστφχψω"
}
_OTHER_NAMES = {
    **dict.fromkeys(("lines", "perceptrons", "halfspaces"), "half-planes"),
    **{"circles": "discs", "balls": "discs", "boxes": "rectangles", "triangles": "polygons(3)"},
}
_COORDINATES = {"x": (1, 0), "y": (0, 1), "x1": (1, 0), "x2": (0, 1)}
_RAISED, _LOWERED = (str.maketrans("0123456789", d) for d in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"))

Terms = dict[tuple[str, int, int], Fraction]  # by the parameter or "", and the powers of x and y


class Expression(NamedTuple):
    terms: Terms
    tex: str
    plain: str


def added(first: Terms, second: Terms, sign: int) -> Terms:
    total = {key: first.get(key, 0) + sign * second.get(key, Fraction(0)) for key in first | second}
    return {key: value for key, value in total.items() if value}


class ExpressionReader:
    """`primes` says how many earlier parts of the class have used a letter for their own ends."""

    def __init__(self, tokens: Tokens, names: list[str], primes: Callable[[str], int]) -> None:
        self._tokens, self._names, self._primes = tokens, names, primes

    def sum(self) -> Expression:
        terms: Terms = {}
        tex = plain = ""
        while not tex or self._tokens.next.kind in "+-":
            negative = self._is_negative()
            part = self._product()
            terms = added(terms, part.terms, -1 if negative else 1)
            sign = (" - " if negative else " + ") if tex else "-" * negative
            tex, plain = tex + sign + part.tex, plain + sign.replace("-", "−") + part.plain
        return Expression(terms, tex, plain)

    def _is_negative(self) -> bool:
        negative = False
        while sign := self._tokens.take("+", "-"):
            negative ^= sign.kind == "-"
        return negative

    def _product(self) -> Expression:
        tokens, start = self._tokens, self._tokens.next
        terms, tex, plain = self._power()
        while (sign := tokens.take("*", "/")) or tokens.next.kind in ("word", "("):
            first, negative = tokens.next, self._is_negative()
            factor = self._power()
            if negative:
                factor = Expression(
                    added({}, factor.terms, -1), f"(-{factor.tex})", f"(−{factor.plain})"
                )
            if sign and sign.kind == "/":
                if list(factor.terms) != [("", 0, 0)]:
                    raise tokens.slip("divide only by a number, and not by 0", first)
                terms = self._times(terms, {("", 0, 0): 1 / factor.terms["", 0, 0]}, start)
                tex, plain = f"{tex}/{factor.tex}", f"{plain}/{factor.plain}"
            else:
                terms = self._times(terms, factor.terms, start)
                needs_dot = factor.plain[0] in ".0123456789" or "/" in plain
                tex += (r"\cdot " if needs_dot else "") + factor.tex
                plain += "·" * needs_dot + factor.plain
        return Expression(terms, tex, plain)

    def _power(self) -> Expression:
        tokens, start = self._tokens, self._tokens.next
        *before, base = self._atoms()  # in ax², only x is squared
        if raised := tokens.take("raised"):
            base = self._raised(base, unicodedata.normalize("NFKC", raised.text), start)
        elif tokens.take("^"):
            base = self._raised(base, self._exponent(), start)
        for terms, tex, plain in reversed(before):
            base = Expression(
                self._times(terms, base.terms, start), tex + base.tex, plain + base.plain
            )
        return base

    def _exponent(self) -> str:
        if self._tokens.next.kind == "(":
            with self._tokens.brackets():
                return self._exponent()
        if not self._tokens.next.text.isdecimal() or not (number := self._tokens.take("number")):
            raise self._tokens.slip("a power must be a whole number, such as 2")
        return number.text

    def _raised(self, base: Expression, exponent: str, start: Token) -> Expression:
        if int(exponent) > MOST_DEGREE:
            raise self._tokens.slip(f"a power is at most {MOST_DEGREE}", start)
        terms = {("", 0, 0): Fraction(1)}
        for _ in range(int(exponent)):
            terms = self._times(terms, base.terms, start)
        return Expression(
            terms, f"{base.tex}^{{{exponent}}}", base.plain + exponent.translate(_RAISED)
        )

    def _atoms(self) -> list[Expression]:
        tokens = self._tokens
        if tokens.next.kind == "(":
            with tokens.brackets():
                inner = self.sum()
            return [Expression(inner.terms, f"({inner.tex})", f"({inner.plain})")]
        if number := tokens.take("number"):
            digits, _, exponent = number.text.lower().partition("e")
            if len(digits) + abs(int(exponent or 0)) > MOST_DIGITS:
                raise tokens.slip(f"a number has at most {MOST_DIGITS} digits", number)
            tex = rf"({digits}\cdot 10^{{{int(exponent)}}})" if exponent else digits
            return [Expression(added({}, {("", 0, 0): Fraction(number.text)}, 1), tex, number.text)]
        if word := tokens.take("word"):
            return [self._letter(letter, word) for letter in self._letters(word)]
        raise tokens.unexpected("a number, a letter or a bracket")

    def _letters(self, word: Token) -> list[str]:
        """Split a word such as `axy` into its factors, of which the last may have an index."""
        text = unicodedata.normalize("NFKC", word.text).replace("_", "")
        letters = text.rstrip("0123456789")
        parts = [_GREEK[letters]] if letters in _GREEK else list(letters)
        if sum(part not in "xyXY" for part in parts) > 1:
            if self._tokens.next.kind == "(" and not get_close_matches(
                letters, self._names, 1, 0.8
            ):
                cause = f"{letters}(…) is no polynomial"
                raise self._tokens.slip(
                    cause + "; sin(ωx) is the class “sine”" * ("sin" in letters), word
                )
            rest = self._tokens.all[self._tokens.place :]
            phrase = takewhile(lambda token: token.kind in ("word", "name", "-"), rest)
            noun = [word, *phrase][-1].text  # as in "axis-aligned rectangles"
            raise self._tokens.slip(no_such_class(letters, self._names, noun), word)
        return [*parts[:-1], parts[-1] + text[len(letters) :]]

    def _letter(self, letter: str, word: Token) -> Expression:
        if powers := _COORDINATES.get(letter.lower()):
            name = "x" if powers[0] else "y"
            return Expression({("", *powers): Fraction(1)}, name, name)
        if letter[0] in "xyXY":
            raise self._tokens.slip(
                "the coordinates are x and y, or x1 and x2; a power is x^3", word
            )
        primes, index = self._primes(letter), letter[1:]
        greek = next(
            (rf"\{name} " for name, sign in _GREEK.items() if sign == letter[0]), letter[0]
        )
        tex = greek + "'" * primes + (f"_{{{index}}}" if index else "")
        tex = f"{{{tex}}}" if primes else tex
        plain = letter.translate(_LOWERED) + "′" * primes
        return Expression({(letter, 0, 0): Fraction(1)}, tex, plain)

    def _times(self, first: Terms, second: Terms, start: Token) -> Terms:
        product: Terms = defaultdict(Fraction)
        for (a, i, j), left in first.items():
            for (b, k, m), right in second.items():
                if a and b:
                    cause = f"parameters must appear linearly, but this has {a} times {b}"
                    circle = ", or for a circle write discs or origin-discs" * (a == b)
                    remedy = f"give the product a letter of its own{circle}"
                    raise self._tokens.slip(f"{cause}; {remedy}", start)
                if i + j + k + m > MOST_DEGREE:
                    raise self._tokens.slip(f"the degree is at most {MOST_DEGREE}", start)
                product[a or b, i + k, j + m] += left * right
        if any(max(map(abs, v.as_integer_ratio())) > 10**MOST_DIGITS for v in product.values()):
            raise self._tokens.slip(f"a number has at most {MOST_DIGITS} digits", start)
        return added({}, product, 1)


def no_such_class(word: str, names: list[str], noun: str = "") -> str:
    known = {name: name for name in names} | _OTHER_NAMES
    near = get_close_matches(word.lower(), known, 1, 0.7) or [n for n in known if word.lower() in n]
    near = near or get_close_matches(noun.lower(), known, 1, 0.7)
    remedy = "try half-planes, or an inequality whose parameters are single letters"
    remedy = f"did you mean {known[near[0]]}?" if near else remedy
    return f"there is no class “{word}”; {remedy}"
