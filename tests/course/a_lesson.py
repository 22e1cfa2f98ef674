"""A small lesson with one step of each kind."""

import json

from erm_gui.course.deck import Deck

SQUARE = {"first": [-2, 2.5, 2, -1.5], "second": [-2, -1.5, 2, 1.5], "labels": [1, 1, -1, -1]}
CHAIN = [r"$\Pr(\Deviation \ge t)$", r"$\le 2\Pr(\sup_f |A - B| \ge t/2)$", r"$\le 4 e^{-t^2/8}$"]
STEPS = [
    {
        "title": "Guess",
        "tab": "overfitting",
        "state": {"n": 32, "revealed": 0},
        "text": "How often does the memoriser err?",
        "notes": "SECRET note",
        "prediction": {"options": ["Never", "About 50%", "Well over 50%"], "answer": 3},
        "explanation": "SECRET counterexample",
    },
    {
        "title": "Four points",
        "tab": "shattering",
        "state": {"points": SQUARE, "gallery": "none", "revealed": 0},
        "text": "Find a labeling that no half-plane gives.",
        "goal": {
            "check": {"name": "impossible-labeling"},
            "hints": ["A line cuts off neighbours.", "Try opposite corners."],
            "solution": {"points": "four"},
        },
        "explanation": "SECRET diagonals",
    },
    {
        "title": "Shatter three",
        "tab": "shattering",
        "state": {"points": "two"},
        "text": "Add a third point.",
        "controls": ["snap", "Triangle", "Three in line"],
        "goal": {
            "check": {"name": "labelings", "points": 3, "want": "all"},
            "solution": {"points": "triangle"},
        },
    },
    {
        "title": "A proof",
        "tab": "selection",
        "text": "The ghost stands in for the risk.",
        "controls": [],
        "proof": {"chain": CHAIN, "link": 2},
    },
    {"tab": "text", "state": {"kind": "summary", "headline": "In short", "caption": "- SECRET"}},
]


def a_lesson(steps=STEPS):
    stored = {"format": "erm-gui", "version": 2, "title": "Week 3", "scenes": steps}
    return Deck.from_bytes(json.dumps(stored).encode())
