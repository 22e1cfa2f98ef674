"""The one exception whose text is meant for the user."""


class Refusal(ValueError):
    """Bad input, or a limit. Its message is shown as it is; any other exception is a bug."""


def capitalised(text: str) -> str:
    """Return a name or a reason as it starts a sentence. Its other letters keep their case."""
    return text[:1].upper() + text[1:]
