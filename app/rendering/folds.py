"""The collapsed parts of a posted plan."""

from app.markdown import WARNING, details_block


def fold(summary: str, body: str) -> str:
    """A warning inside a fold also shows on its summary, so that the reader knows to open it."""
    return details_block(f"{summary} {WARNING}" if WARNING in body else summary, body)
