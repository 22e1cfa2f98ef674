"""Combining: classes made of others by `not`, `or`, `and` and `signed`."""
