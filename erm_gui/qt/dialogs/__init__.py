"""The dialogs. Each is loaded when it is first opened."""
