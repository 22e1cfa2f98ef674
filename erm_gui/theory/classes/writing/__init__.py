"""Reads a class that the user has written. The text is parsed, and never run."""
