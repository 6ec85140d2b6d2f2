"""The one kind of error whose text may be shown to a person."""


class Failure(Exception):
    """An error with a known cause.

    The message is a sentence that names the cause and, where there is one, the fix. It may be
    posted on an issue, so it holds no secret and no traceback. `code` is stable, for programs.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
