"""The one TeX tokenizer, and what is read from its tokens without typesetting them."""

import re
import unicodedata
from collections.abc import Container, Iterator
from functools import partial
from itertools import takewhile

from erm_gui.refusal import Refusal

RAISED = str.maketrans("0123456789nmdNERM+-", "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵐᵈᴺᴱᴿᴹ⁺⁻")
# Unicode has no lowered capitals, so small ones stand in.
_LOWERED = str.maketrans("0123456789nijmout+-NSVC𝒟ℋ'", "₀₁₂₃₄₅₆₇₈₉ₙᵢⱼₘₒᵤₜ₊₋ɴꜱᴠᴄᴅʜ′")
_SCRIPTS = "".join(map(chr, [*RAISED.values(), *_LOWERED.values()]))
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.?|\s+|.", re.DOTALL)

_GREEK = {
    **{"alpha": "α", "beta": "β", "gamma": "γ", "Gamma": "Γ", "delta": "δ", "Delta": "Δ"},
    **{"epsilon": "ε", "varepsilon": "ε", "eta": "η", "theta": "θ", "Theta": "Θ", "kappa": "κ"},
    **{"lambda": "λ", "Lambda": "Λ", "mu": "μ", "nu": "ν", "xi": "ξ", "pi": "π", "Pi": "Π"},
    **{"rho": "ρ", "sigma": "σ", "Sigma": "Σ", "tau": "τ", "phi": "φ", "Phi": "Φ", "varphi": "φ"},
    **{"chi": "χ", "psi": "ψ", "Psi": "Ψ", "omega": "ω", "Omega": "Ω"},
    **{"zeta": "ζ", "vartheta": "ϑ", "iota": "ι", "Xi": "Ξ", "upsilon": "υ", "Upsilon": "Υ"},
}
_SIGNS = {
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "approx": "≈"},
    **{"sim": "∼", "to": "→", "mapsto": "↦", "in": "∈", "notin": "∉", "subset": "⊂"},
    **{"subseteq": "⊆", "cup": "∪", "cap": "∩", "mid": "|", "pm": "±", "times": "×", "cdot": "·"},
    **{"ast": "*", "dots": "…", "ldots": "…", "cdots": "⋯", "sum": "Σ", "prod": "Π", "int": "∫"},
    **{"ell": "ℓ", "infty": "∞", "emptyset": "∅", "forall": "∀", "exists": "∃", "langle": "⟨"},
    **{"iff": "⟺", "implies": "⟹", "Rightarrow": "⇒", "Leftrightarrow": "⇔", "rightarrow": "→"},
    **{"lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉", "ll": "≪", "gg": "≫"},
    **{"setminus": "∖", "equiv": "≡", "top": "⊤", "perp": "⊥", "propto": "∝", "simeq": "≃"},
    **{"circ": "∘", "star": "⋆", "oplus": "⊕", "otimes": "⊗", "triangle": "△", "prime": "′"},
    **{"neg": "¬", "wedge": "∧", "land": "∧", "vee": "∨", "lor": "∨", "nabla": "∇", "partial": "∂"},
    **{"leftarrow": "←", "gets": "←", "Leftarrow": "⇐", "leftrightarrow": "↔", "mp": "∓"},
    **{"supset": "⊃", "supseteq": "⊇", "bigcup": "⋃", "bigcap": "⋂", "varnothing": "∅"},
    **{"lesssim": "≲", "gtrsim": "≳", "asymp": "≍", "colon": ":", "vert": "|", "Vert": "‖"},
    **{"lvert": "|", "rvert": "|", "lVert": "‖", "rVert": "‖"},
    **{"rangle": "⟩", "{": "{", "}": "}", "|": "‖", "%": "%"},
    **dict.fromkeys((",", ";", " ", "quad", "qquad"), " "),
}
_WORDS = (
    *("sup", "inf", "min", "max", "arg", "lim", "limsup", "liminf", "log", "ln", "exp", "Pr"),
    *("sin", "cos", "tan", "tanh", "det", "dim"),
)

# The commands that a user's text may hold, each as plain text.
_PLAIN = _GREEK | _SIGNS | {word: word for word in _WORDS}
_ACCENTS = {
    **{"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "vec": "\u20d7"},
    **{"widehat": "\u0302", "overline": "\u0304", "widetilde": "\u0303"},
}
_FONTS = {"mathbb": "DOUBLE-STRUCK", "mathcal": "SCRIPT", "mathfrak": "FRAKTUR"}
ARGUMENTS = {
    **dict.fromkeys(("frac", "tfrac", "binom", "tbinom"), 2),
    **dict.fromkeys(("sqrt", "text", "operatorname", "mathbf", "mathrm", *_ACCENTS, *_FONTS), 1),
    **dict.fromkeys(("boldsymbol", "mathsf", "mathit"), 1),
}
RELATIONS = ("=", "<", ">", r"\le", r"\leq", r"\ge", r"\geq", r"\ne", r"\neq", r"\approx")
_STACKED = {"frac", "tfrac", "binom", "tbinom", "sqrt", "sum", "prod", "int", *_ACCENTS}
_SYNONYMS = {r"\Sigma": r"\sum", r"\tbinom": r"\binom"}
_NESTING = {"{": 1, r"\left": 1, r"\begin": 1, "}": -1, r"\right": -1, r"\end": -1}

_SET_AS = {  # the typesetter's own are upright, or too large
    **{r"\epsilon": "𝜖", r"\phi": "𝜙", r"\vartheta": "𝜗"},
    **{r"\lVert": r"\|", r"\rVert": r"\|", r"\lvert": "|", r"\rvert": "|"},
    **{r"\bigcup": r"\cup", r"\bigcap": r"\cap"},
}
_TAKES_A_LIMIT = "sup|inf|max|min|lim"
_WITH_LIMIT = re.compile(rf"(\\(?:{_TAKES_A_LIMIT}))\s*_")
_UPRIGHT_WITH_LIMIT = re.compile(rf"\\(?:mathrm|operatorname|text)\{{({_TAKES_A_LIMIT})\}}(?=\s*_)")
# An index with a relation in it makes a sum. Any other Σ is a letter, such as a covariance.
_SIGMA_AS_A_SUM = re.compile(r"\\Sigma(?=_\{[^{}]*(?:[=<]|\\(?:leq?|in)(?![A-Za-z])))")


def tokens(tex: str) -> list[str]:
    """Split TeX into commands, runs of white space and single characters."""
    return _TOKEN.findall(tex)


def ends_in_a_word(tex: str) -> bool:
    """Say whether TeX ends in a command that a letter after it would lengthen."""
    return (last := tokens(tex)[-1]).startswith("\\") and last[1:].isalpha()


def tidied(tex: str) -> list[str]:
    """Return the tokens in one spelling, for comparing symbols.

    Spaces and phrases are left out, a word is one token, and so is an index without its braces.
    """
    found: list[str] = []
    rest = iter(tokens(tex))
    for token in rest:
        if token[1:] in ("text", "mathrm", "operatorname"):
            word = "".join(takewhile(lambda inner: inner != "}", rest)).removeprefix("{")
            found += [f"\\{word}"] if word.isalpha() else []
        elif token == "}" and found[-3:-1] in (["_", "{"], ["^", "{"]):
            del found[-2]
        elif _PLAIN.get(token[1:], token).strip():
            found.append(_SYNONYMS.get(token, token))
    return found


def cut(tex: str, operators: Container[str]) -> list[str]:
    """Cut at the operators that have a space on both sides and stand outside all braces."""
    found, pieces, depth = [" ", *tokens(tex), " "], [""], 0
    for before, token, after in zip(found, found[1:], found[2:], strict=False):
        if depth == 0 and token in operators and before.isspace() and after.isspace():
            pieces += [token, ""]
        else:
            pieces[-1] += " " if token.isspace() else token
        depth += _NESTING.get(token, 0)
    return [piece.strip() for piece in pieces if piece.strip()]


def cost(tex: str) -> int:
    """Count a user's formula's symbols, double for each level of braces.

    The typesetter expands macros, and its work doubles with each level of nesting. So only listed
    commands pass, and their arguments must be in braces. All else raises Refusal.
    """
    total, previous = 0, ""
    owed = [0]  # for each open brace, the arguments that the last command still needs
    for token in (token for token in tokens(tex) if not token.isspace()):
        total += 2 ** (len(owed) - 1)
        if token == "{":
            owed[-1] = max(owed[-1] - 1, 0)
            owed.append(0)
        elif owed[-1] or (previous in ("^", "_") and (token[1:] in ARGUMENTS or token in "}^_")):
            raise Refusal(f"put each argument in braces, in ${tex[:40]}$")
        elif token == "}":
            owed.pop()
            if not owed:
                break
        elif token[1:] in ARGUMENTS:
            owed[-1] = ARGUMENTS[token[1:]]
        elif token[0] in "\\%#&" and token[1:] not in _PLAIN:
            raise Refusal(f"{token[:40]} is not allowed in a formula")
        previous = token
    if owed != [0]:
        raise Refusal(f"a brace is missing in ${tex[:40]}$")
    return total


def for_the_typesetter(tex: str) -> str:
    """Respell what the typesetter lacks, or would set badly."""
    tex = _UPRIGHT_WITH_LIMIT.sub(r"\\\1", tex)
    tex = _SIGMA_AS_A_SUM.sub(r"\\sum", tex)
    tex = _WITH_LIMIT.sub(r"\1\\limits_", tex)
    found = [_SET_AS.get(token, token) for token in tokens(tex)]
    for i, token in enumerate(found):
        if token == r"\mathbb" and "".join(found[i + 2 : i + 3]).isdigit():
            found[i], found[i + 2] = "", _in_font("mathbb", found[i + 2])
    return "".join(found)


def _in_font(font: str, text: str) -> str:
    """Return text in the Unicode letters and digits of `mathbb`, `mathcal` or `mathfrak`."""

    def styled(letter: str) -> str:
        name = unicodedata.name(letter, "").removeprefix("LATIN ").replace("LETTER ", "")
        older = "BLACK-LETTER" if font == "mathfrak" else _FONTS[font]  # as in ℜ, ℱ and ℝ
        for prefix in (f"MATHEMATICAL {_FONTS[font]}", older):
            try:
                return unicodedata.lookup(f"{prefix} {name}")
            except KeyError:
                continue
        return letter

    return "".join(map(styled, text))


def _spaced(tex: str) -> Iterator[str]:
    """Return the tokens, with spaces round outer relations, and between a letter and a word."""
    found, depth = [""], 0
    for token in tokens(tex):
        depth += _NESTING.get(token, 0)
        if depth == 0 and token in RELATIONS:
            token = f" {token} "
        elif token[1:] in _WORDS and found[-1].isalnum():
            token = f" {token}"
        found.append(token)
    return iter(tokens(" ".join("".join(found).split())))


def spelled(tex: str) -> str:
    """Return TeX in Unicode, for screen readers and other places that cannot typeset."""
    rest = _spaced(tex)
    text = "".join(_spelled(token, rest) for token in rest)
    return re.sub(r"([_^]\w)(?=[A-Za-z])", r"\1 ", text)  # or the index would seem to go on


def scripted(tex: str) -> Iterator[tuple[str, str]]:
    """Spell TeX for a place that can set indices: each part after "_", "^" or ""."""
    rest = _spaced(tex)
    for token in rest:
        yield (token, _argument(rest)) if token in ("_", "^") else ("", _spelled(token, rest))


def is_flat(tex: str) -> bool:
    """Say whether `scripted` loses nothing, as no part of the TeX stands above another."""
    if any(token[1:] in _STACKED for token in tokens(tex)):
        return False
    scripts = "".join(script or " " for script, _ in scripted(tex))
    return "_^" not in scripts and "^_" not in scripts


def _argument(rest: Iterator[str]) -> str:
    return _spelled(next((later for later in rest if not later.isspace()), ""), rest)


def _spelled(token: str, rest: Iterator[str]) -> str:
    """Spell one token, and take its arguments from the `rest`."""
    argument = partial(_argument, rest)

    def bracketed() -> str:
        text = argument()
        is_one_term = text.isdigit() or len(text.rstrip(_SCRIPTS)) == 1
        return text if is_one_term else f"({text})"

    if token == "{":
        return "".join(_spelled(inner, rest) for inner in iter(lambda: next(rest, "}"), "}"))
    if token in ("_", "^"):
        script, table = argument(), _LOWERED if token == "_" else RAISED
        if all(ord(letter) in table for letter in script):
            return script.translate(table)
        return script if script == "*" else token + (script if len(script) == 1 else f"({script})")
    if not token.startswith("\\"):
        return token
    name = token[1:]
    if name in ("frac", "tfrac"):
        return f"{bracketed()}/{bracketed()}"
    if name in ("binom", "tbinom"):
        return f"C({argument()}, {argument()})"
    if name == "sqrt":
        return "√" + bracketed()
    if name in _ACCENTS:
        return argument() + _ACCENTS[name]
    return _in_font(name, argument()) if name in _FONTS else _PLAIN.get(name, "")
