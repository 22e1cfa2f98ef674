"""Marks, gestures and views that several tabs share."""
