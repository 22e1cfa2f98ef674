"""The texts of a lesson, limited so that no file can keep the typesetter busy.

The typesetter expands macros, and its work doubles with each level of nesting. So only listed
commands pass, their arguments must be in braces, and the nesting is paid for from a budget.
"""

import re
from functools import partial
from typing import Annotated

from pydantic import AfterValidator, Field

from erm_gui.figure.text import spans

_ARGUMENTS = {
    **dict.fromkeys(("frac", "tfrac", "binom", "tbinom"), 2),
    **dict.fromkeys(("sqrt", "hat", "bar", "tilde", "text", "operatorname"), 1),
    **dict.fromkeys(("mathbb", "mathbf", "mathcal", "mathfrak", "mathrm"), 1),
}
_SYMBOLS = re.compile(
    r"\\([{}|%,; ]|alpha|beta|[gG]amma|[dD]elta|(var)?epsilon|eta|[tT]heta|kappa|[lL]ambda|mu|nu"
    r"|xi|[pP]i|rho|[sS]igma|tau|[pP]hi|varphi|chi|[pP]si|[oO]mega|ell|infty|emptyset"
    r"|[lgn]eq?|approx|sim|to|mapsto|in|notin|subset(eq)?|cup|cap|mid|pm|times|cdot|ast|[lc]?dots"
    r"|sum|prod|int|sup|inf|min|max|arg|lim|log|ln|exp|Pr|forall|exists|[lr]angle|q?quad)"
)
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.?|\S", re.DOTALL)


def _cost(tex: str) -> int:
    """Count a formula's symbols, double for each level of braces. Refuse what is not allowed."""
    cost, previous = 0, ""
    owed = [0]  # for each open brace, the arguments that the last command still needs
    for token in _TOKEN.findall(tex):
        cost += 2 ** (len(owed) - 1)
        if token == "{":
            owed[-1] = max(owed[-1] - 1, 0)
            owed.append(0)
        elif owed[-1] or (previous in ("^", "_") and (token[1:] in _ARGUMENTS or token in "}^_")):
            raise ValueError(f"put each argument in braces, in ${tex[:40]}$")
        elif token == "}":
            owed.pop()
            if not owed:
                break
        elif token[1:] in _ARGUMENTS:
            owed[-1] = _ARGUMENTS[token[1:]]
        elif token[0] in "\\%#&" and not _SYMBOLS.fullmatch(token):
            raise ValueError(f"{token[:40]} is not allowed in a lesson's formulas")
        previous = token
    if owed != [0]:
        raise ValueError(f"a brace is missing in ${tex[:40]}$")
    return cost


def _affordable(budget: int, text: str) -> str:
    # Lines are typeset one by one, so a formula never spans two.
    formulas = (tex for line in text.split("\n") for tex, is_tex in spans(line) if is_tex)
    if sum(map(_cost, formulas)) > budget:
        raise ValueError("its formulas are too long or too deeply nested")
    return text


Phrase = Annotated[
    str, Field(min_length=1, max_length=300), AfterValidator(partial(_affordable, 300))
]
Prose = Annotated[str, Field(max_length=1500), AfterValidator(partial(_affordable, 1500))]
