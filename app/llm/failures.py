"""A model call that gave no whole reply."""

from app.errors import Failure
from app.llm.model import Usage


class ModelFailure(Failure):
    """`usage` is what the attempts cost all the same, so that it counts towards the caps."""

    def __init__(self, code: str, message: str, usage: Usage | None = None) -> None:
        super().__init__(code, message)
        self.usage = usage or Usage()


class Setback(ModelFailure):
    """A failure that another attempt may mend, after `wait` seconds if the service named any."""

    def __init__(self, code: str, message: str, wait: float | None = None) -> None:
        super().__init__(code, message)
        self.wait = wait
