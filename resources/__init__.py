"""Bundled scenes, lessons and fonts; installed as `erm_gui_resources`."""
