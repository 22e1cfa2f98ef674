"""What ships with the app: the opening scenes, the gallery, the lecture, and the lessons."""

import json
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from erm_gui.course.deck import Deck, Slide
from erm_gui.tabs import TITLES, opening

LECTURE = "lecture"


@cache
def _files() -> dict[str, Traversable]:
    root = files("erm_gui_resources")
    lessons = sorted(root.joinpath("lessons").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".json"): file
        for file in (root.joinpath(f"{LECTURE}.json"), *lessons)
        if file.name.endswith(".json")
    }


@cache
def _gallery() -> dict[str, dict]:
    stored = json.loads(files("erm_gui_resources").joinpath("gallery.json").read_bytes())
    return {scene["name"]: scene for scene in stored["scenes"]}


def gallery_titles() -> dict[str, str]:
    """Return the title of each of the gallery's scenes, by name."""
    return {name: scene["title"] for name, scene in _gallery().items()}


def scene_titles() -> dict[str, str]:
    """Return the title of each single scene, by name."""
    tabs = {name: f"The {title} tab as it opens" for name, title in TITLES.items()}
    return tabs | gallery_titles()


@cache
def deck_titles() -> dict[str, str]:
    """Return the title of the lecture and of each lesson, by name."""
    return {name: json.loads(file.read_bytes())["title"] for name, file in _files().items()}


def titles() -> dict[str, str]:
    return scene_titles() | deck_titles()


def deck(name: str) -> Deck:
    if name in TITLES:
        return Deck.of(opening(name))
    if name in _files():
        return Deck.from_bytes(_files()[name].read_bytes())
    return Deck(scenes=(Slide.model_validate(_gallery()[name]),))
