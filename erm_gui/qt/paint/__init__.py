"""Paints a figure with one QPainter, for the screen and for every export alike."""
