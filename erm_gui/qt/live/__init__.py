"""Keeps the figure in step with the scene: history, computation, playback and autosave."""
