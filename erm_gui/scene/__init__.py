"""Immutable state: the fields that scenes share, undo history, and point files."""
