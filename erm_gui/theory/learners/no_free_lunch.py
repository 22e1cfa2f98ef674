"""Learners on 2n equally likely inputs in a row, which see n draws and may face any target.

Each repeats the labels that it has seen, and so is an ERM for a class that shatters the inputs.
Elsewhere they guess: "nearest" copies the nearest seen input, "contrary" opposes it, "majority"
follows the draws (−1 in a tie), and "constant" says −1. A target is a row of 2n labels.
"""

import math

import numpy as np

from erm_gui.theory.arrays import Floats, Ints, Signs, plus_where
from erm_gui.theory.geometry import codes


def unseen_chance(n: int) -> float:
    """Return the chance that n draws miss a given input. It is at least ½."""
    return (1 - 1 / (2 * n)) ** n


def all_targets(n: int) -> Signs:
    return codes.decode(np.arange(4**n), 2 * n)


def _by_distance(inputs: int) -> Ints:
    """Return for each input all of them, nearest first. The left one wins a tie."""
    places = np.arange(inputs)
    return np.abs(places[:, None] - places).argsort(axis=1, kind="stable")


def predictions(learner: str, target: Signs, drawn: Ints) -> Signs:
    """Return a learner's label for every input, once it has seen the target at those `drawn`."""
    seen = np.isin(np.arange(len(target)), drawn)
    order = _by_distance(len(target))
    nearest = target[order[np.arange(len(target)), seen[order].argmax(axis=1)]]
    guesses = {
        "nearest": nearest,
        "contrary": -nearest,
        "majority": plus_where(np.full(len(target), target[drawn].sum() > 0)),
        "constant": np.full(len(target), -1),
    }
    return np.where(seen, target, guesses[learner])


def mean_risks(learner: str, targets: Signs) -> Floats:
    """Return a learner's risk on each target, averaged exactly over all samples."""
    inputs = targets.shape[1]
    n, unseen = inputs // 2, unseen_chance(inputs // 2)
    plus = (targets > 0).sum(axis=1)
    if learner == "constant":
        return unseen * plus / inputs
    if learner == "majority":
        # Given that one input is unseen, the draws are uniform on the others, of which k are +1.
        shares = (np.arange(inputs + 1) / (inputs - 1)).clip(max=1)
        votes = [math.comb(n, j) * shares**j * (1 - shares) ** (n - j) for j in range(n + 1)]
        says_plus = np.sum(votes[n // 2 + 1 :], axis=0)
        wrong = plus * (1 - says_plus[plus - 1]) + (inputs - plus) * says_plus[plus]
        return unseen * wrong / inputs
    # The input of rank r is the nearest seen if the r before it are missed, but not all r + 1.
    by_rank = -np.diff((1 - np.arange(inputs + 1) / inputs) ** n)
    copies = by_rank[_by_distance(inputs).argsort(axis=1)]
    risks = (1 - np.einsum("ti,ti->t", targets @ copies, targets) / inputs) / 2
    return (risks if learner == "nearest" else unseen - risks).clip(0)
