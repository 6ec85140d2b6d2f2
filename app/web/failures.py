"""The HTTP status of each failure that a page or the API can meet."""

from app.errors import Failure

NO_DATABASE = Failure("database-unavailable", "The database cannot be reached. Try again soon.")

_STATUSES = {
    "bad-query": 400,
    "login-refused": 400,
    "stray-login": 400,
    "no-token": 401,
    "bad-token": 401,
    "hidden-path": 403,
    "no-plan": 404,
    "not-found": 404,
}


def status_of(failure: Failure) -> int:
    """Any failure not listed is GitHub's or the database's, and is probably temporary."""
    return _STATUSES.get(failure.code, 503)
