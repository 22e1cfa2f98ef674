"""Setting questions, making the handout, and saving a student's answers to it."""

import re

from PySide6.QtWidgets import QInputDialog

from erm_gui.course.deck import Slide
from erm_gui.course.document import Document
from erm_gui.course.homework.handout import answers_of, handout_of, warnings_on
from erm_gui.course.workspace import Workspace
from erm_gui.figure.text import plural
from erm_gui.qt.commands.asking import ask_where
from erm_gui.qt.live.task import Work
from erm_gui.qt.preferences import recall, remember
from erm_gui.qt.saving import write_atomically
from erm_gui.qt.shell import Shell
from erm_gui.refusal import Refusal


def write_question(window: Shell, anew: bool) -> None:
    """Ask a question on the scene on show. If its page has one, `anew` puts this one after it."""
    from erm_gui.qt.dialogs.question import QuestionDialog

    session = window.session
    if others := [dialog for dialog in window.findChildren(QuestionDialog) if dialog.isVisible()]:
        others[0].activateWindow()
        return
    session.end_autoplay()
    session.pause()
    before, start = session.workspace.document, session.state
    slide = before.slide if session.workspace.in_deck else None
    if slide and anew and slide.text:
        slide = None

    def placed(step: Slide, workspace: Workspace) -> Workspace:
        document = workspace.document
        if document.is_lesson:
            raise Refusal("Another lesson is open, which takes no questions. Close it first.")
        if document.file is not before.file or len(document.deck.scenes) != len(before.deck.scenes):
            return workspace.with_document(document.settled().with_step(step))
        # Edits to the first page since the dialog opened were for the solution.
        was_on_show = before.shown is not None and before.shown is start
        document = document if was_on_show and document.page == before.page else document.settled()
        pages = (k for k, other in enumerate(document.deck.scenes) if other is slide)
        page = next(pages, before.page) if slide else None
        return workspace.with_document(document.with_step(step, page))

    step = slide.model_copy(update={"state": start}) if slide else Slide(state=start)
    dialog = QuestionDialog(window, step)
    dialog.written.connect(lambda new: session.jump(lambda workspace: placed(new, workspace)))
    dialog.finished.connect(dialog.deleteLater)
    # Clear of the controls and of the main picture, which a solution needs.
    right = window.canvas.mapToGlobal(window.canvas.rect().topRight()).x()
    dialog.move(max(right - dialog.width(), window.x()), window.y())
    dialog.show()


def edit_or_take(window: Shell) -> None:
    window.session.jump(lambda workspace: workspace.with_document(workspace.document.toggled()))


def can_edit(document: Document) -> bool:
    """A bundled lesson has to be saved as a file first."""
    is_own = document.editing or document.file.path is not None
    return document.deck.is_lesson and is_own and not document.deck.handout


def make_handout(window: Shell) -> None:
    document = window.session.workspace.document
    lesson, own = document.contents, document.file.path
    name = f"{own.stem if own else 'homework'}-handout.json"
    if not (path := ask_where(window, "Make the handout", name)):
        return
    if own and own.resolve() == path.resolve():
        window.banner.tell(f"That would overwrite {own.name}, and lose its answers.")
        return

    def work() -> Work[list[str]]:
        data, warnings = handout_of(lesson).to_bytes(), warnings_on(lesson)
        yield 1.0
        write_atomically(path, data)
        return warnings

    def done(warnings: list[str]) -> None:
        unsaved = ["Save your own copy too: marking needs it."] * document.unsaved
        window.banner.tell(" ".join([f"Wrote {path.name}.", *warnings, *unsaved]))

    window.tasks.run("Making the handout", work(), done, writes=True)


def save_answers(window: Shell) -> None:
    window.session.pause()
    window.lesson.tutor.keep()
    document, progress = window.session.workspace.document, window.lesson.tutor.progress
    known = document.deck.student or recall("student", "")
    typed, accepted = QInputDialog.getText(window, "Save my answers", "Your name:", text=known)
    if not accepted:
        return
    if not (name := " ".join(typed.split())[:200]):
        window.banner.tell("Not saved: your answers need your name.")
        return
    remember("student", name)
    stem = re.sub(r"\W+", "-", f"{name[:40]} answers").strip("-")
    if path := ask_where(window, "Save my answers", f"{stem}.json"):
        try:
            write_atomically(path, answers_of(document, progress, name).to_bytes())
            left = 0 if document.deck.student else len(progress.questions("open"))
            rest = f", with {plural(left, 'question')} not answered" if left else ""
            window.banner.tell(f"Saved {path.name}{rest}. Hand in that file.")
        except (OSError, Refusal) as error:
            window.banner.report(error)
