"""What each page of an export shows."""

from collections.abc import Generator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from erm_gui.course.deck import Deck, Slide
from erm_gui.figure import Figure
from erm_gui.figure.notation import theirs, titled
from erm_gui.figure.page import Line, Page
from erm_gui.figure.reveal import reveals
from erm_gui.figure.symbols import ChosenBook, Notation, notation_of
from erm_gui.figure.text import literal, plural
from erm_gui.qt.export.options import Options
from erm_gui.refusal import Refusal
from erm_gui.scene.state import State
from erm_gui.tabs import results, view_of
from erm_gui.tabs.tab import Job

MOST_STEPS = 60


class Sheet(NamedTuple):
    slide: Slide  # with the state of this page
    figure: Figure
    question: Figure | None = None  # a lesson's, as a text that stands beside the figure


def playback_states(state: State) -> list[State]:
    """Return the scene at each step of its playback, evenly thinned to MOST_STEPS."""
    if not (playback := view_of(state).playback):
        return [state]
    steps = playback.steps(state)
    picked = np.unique(np.linspace(0, len(steps) - 1, MOST_STEPS).round().astype(int))
    return [state.replace(**{playback.field: steps[k]}) for k in picked]


def figures_of(
    states: list[State], known: dict[Job, Any], book: ChosenBook = ""
) -> Generator[float, None, list[Figure]]:
    """Compute the scenes, and add their results to those that are `known`. Any thread may."""
    figures = []
    for done, state in enumerate(states):
        view = view_of(state)
        if (job := view.job(state)) not in known:
            for known[job] in results(state):
                yield (done + view.draw(state, known[job]).progress) / len(states) / 2
        figures.append(view.figure(state, known[job], notation_of(book)))
    return figures


def _question(step: Slide, notation: Notation) -> Figure:
    """Return what a step asks, with nothing that would answer it."""
    chain, link = (step.proof.chain, step.proof.link) if step.proof else ((), 0)
    lines = [
        Line(theirs(row, notation), "→" if k == link else "·") for k, row in enumerate(chain, 1)
    ]
    lines += [Line(theirs(row, notation)) for row in step.text.split("\n") if row.strip()]
    for number, option in enumerate(step.prediction.options if step.prediction else (), 1):
        lines.append(Line(theirs(option, notation), f"{number}."))
    label = "Question" if step.prediction else "Exercise" if step.goal else ""
    page = Page("list", lines, label if step.title else "")
    return Figure(literal(titled(step.title, notation)) or label, page.text, [], page=page)


def _panel_alone(figure: Figure, number: int, whose: str) -> Figure:
    """Leave out the texts too, since they speak of the whole figure."""
    if not 1 <= number <= len(figure.panels):
        count = plural(len(figure.panels), "panel")
        raise Refusal(f"there is no panel {number}: {whose} has {count}, counted from 1")
    panels = [figure.panels[number - 1]]
    return replace(figure, headline="", explanation="", formula="", panels=panels)


def sheet_of(slide: Slide, figure: Figure, options: Options, whose: str = "this scene") -> Sheet:
    if options.panel is not None:
        return Sheet(slide, _panel_alone(figure, options.panel, whose))
    asks = (slide.text or slide.proof) and options.questions
    return Sheet(slide, figure, _question(slide, notation_of(options.notation)) if asks else None)


def _states(state: State, options: Options, known: dict[Job, Any]) -> Generator[float, None, list]:
    """Return a scene's pages: its reveals, and then its playback."""
    before: list[State] = []
    if options.reveals and state.revealed is not None:
        computing = figures_of([whole := state.replace(revealed=None)], known)
        yield from (0.0 for _ in computing)
        figure = view_of(whole).figure(whole, known[view_of(whole).job(whole)])
        *before, state = (state.replace(revealed=k) for k in reveals(figure, state.revealed))
    return before + (playback_states(state) if options.steps else [state])


def sheets_of(
    deck: Deck, options: Options, known: dict[Job, Any]
) -> Generator[float, None, list[Sheet]]:
    pages: list[tuple[Slide, str]] = []
    for number, slide in enumerate(deck.scenes, 1):
        whose = f"scene {number}" if len(deck.scenes) > 1 else "this scene"
        passed_over = not slide.plays and len(deck.scenes) > 1
        own = replace(options, steps=False) if passed_over else options
        is_built_up = options.reveals and slide.clicker == "reveal"
        first = slide.start(slide.state) if is_built_up else slide.state
        states = yield from _states(first, own, known)
        pages += [(slide.model_copy(update={"state": state}), whose) for state in states]
    figures = yield from figures_of([slide.state for slide, _ in pages], known, options.notation)
    return [
        sheet_of(slide, figure, options, whose)
        for (slide, whose), figure in zip(pages, figures, strict=True)
    ]
