"""Lifting: an inequality that is linear in its parameters is a half-space in its terms' values."""
