"""The students' copy of a lesson, and the same with one student's answers in it."""

from contextlib import suppress

from erm_gui.course.deck import Deck, Prediction, Slide
from erm_gui.course.document import Document
from erm_gui.course.goals import Goal
from erm_gui.course.progress import Progress
from erm_gui.course.step_controls import controls_of
from erm_gui.figure.page import read_lines
from erm_gui.refusal import Refusal
from erm_gui.scene.state import State
from erm_gui.tabs import TEXT, opening, view_of

_HAND_IN = "Save your answers with the button on the left, and hand in that file."


def require_homework(lesson: Deck) -> None:
    if lesson.handout:
        raise Refusal("this is a handout, which has no answers: use the lecturer's own file")
    if not any(step.asks for step in lesson.scenes):
        raise Refusal("it has no questions: add one with Teach ▸ Add a question")


def _without_hidden_words(state: State) -> State:
    """Drop each of the lecturer's texts that only H, or another view, would show."""
    stage = state.revealed
    notes = [
        note
        for note in state.annotations
        if note.view == state.view
        and (stage is None or (note.stage is not None and note.stage <= stage))
    ]
    words: dict[str, str] = {name: "" for name in state.hidden if name != "formula"}
    if stage is not None and state.tab == TEXT:
        shown = (line for line in read_lines(state.caption) if line.stage <= stage)
        body = "\n".join(f"{line.marker} {line.text}".strip() for line in shown)
        words = {"caption": body} | words
        stage = None
    elif stage is not None:
        words |= {"headline": "", "caption": ""}
    return state.replace(**words, annotations=notes, other_words=(), revealed=stage)


def _without_other_views(state: State, given: tuple[str, ...]) -> State:
    """Drop the settings of the tab's other views, where a solution may have been left."""
    used = {*vars(state), *state.controls, *given}
    defaults = {k: v for k, v in opening(state.tab).settings.items() if k not in used}
    bare = state.replace(**defaults)
    return bare if view_of(bare).job(bare) == view_of(state).job(state) else state


def _as_asked(step: Slide) -> Slide:
    """Copy what a student needs, by name, so that whatever else a step holds stays behind."""
    if step.is_summary and not step.asks:  # it sums up the answers
        state = opening(TEXT).replace(kind="summary", headline="Hand it in", caption=_HAND_IN)
        return Slide(state=state)
    given = step.goal.check.given if step.goal and step.goal.check else ()
    return Slide(
        state=_without_other_views(_without_hidden_words(step.state), given),
        title=step.title,
        text=step.text,
        proof=step.proof,
        controls=controls_of(step, step.state) if step.goal else step.controls,
        prediction=step.prediction and Prediction(options=step.prediction.options),
        goal=step.goal and Goal(hints=step.goal.hints),
    )


def handout_of(lesson: Deck) -> Deck:
    require_homework(lesson)
    scenes = tuple(map(_as_asked, lesson.scenes))
    return Deck(title=lesson.title, notation=lesson.notation, scenes=scenes, handout=True)


def fault_in(step: Slide) -> str:
    """Say why an exercise cannot be marked fairly, if it cannot. This runs its check."""
    if not (step.goal and (check := step.goal.check)):
        return ""
    try:
        check.admit(step.state)
        if step.goal.solution and not check.judge(step.state, step.goal.solution).passed:
            return "its solution does not pass its check"
    except Refusal as error:
        return str(error)
    with suppress(Refusal):
        if check.judge(step.state, step.state).passed:
            return "its scene passes the check before the student does anything"
    return ""


def warnings_on(lesson: Deck) -> list[str]:
    """Return what the lecturer should look at before handing a lesson out."""
    found = [
        f"Step {k}: {fault}." for k, s in enumerate(lesson.scenes, 1) if (fault := fault_in(s))
    ]
    bare = [
        str(k)
        for k, step in enumerate(lesson.scenes, 1)
        if step.prediction and step.state.revealed is None and step.state.tab != TEXT
    ]
    if bare:
        steps = f"step{'s' * (len(bare) > 1)} {', '.join(bare)}"
        found.append(f"Nothing is hidden in the figure of {steps}: see that it shows no answer.")
    return found


def answers_of(document: Document, progress: Progress, student: str) -> Deck:
    """Return the handout with each scene as the student left it, and their picks."""
    document, scenes = document.settled(), []
    for page, (step, record) in enumerate(zip(document.deck.scenes, progress.records, strict=True)):
        picked = record.picks[-1] + 1 if step.prediction and record.picks else None
        scenes.append(step.replace(state=document.state_on(page), picked=picked))
    return document.deck.replace(scenes=scenes, student=student)
