"""The one shell that every tab shares. Only this package imports Qt."""
