from erm_gui.scene.history import History


def test_a_run_is_one_step_and_a_new_step_ends_redo():
    history = History(0)
    for value, run in [(1, None), (2, "drag"), (3, "drag"), (3, None)]:
        history.record(value, run)
    history.undo()
    assert history.present == 1
    history.redo()
    assert history.present == 3
    history.undo()
    history.record(5, "drag")
    assert not history.can_redo
    history.undo()
    history.undo()
    assert (history.present, history.can_undo) == (0, False)
