"""Scenes in order: files, decks, lessons, and the ones that ship with the app."""
