"""Authenticating a request, and checking its permissions on a repository."""

import jwt

from app.sandbox.accounts import Token, signing_key
from app.sandbox.content import Repository
from app.sandbox.errors import HttpError, NotFound
from app.sandbox.state import GitHubState

LONGEST_JWT_SECONDS = 600


def require_app(github: GitHubState, credential: str | None) -> None:
    # The times are checked below, against the sandbox's clock. PyJWT would use the real one.
    unchecked = {"verify_exp": False, "verify_iat": False, "verify_nbf": False}
    try:
        key = signing_key().public_key()
        claims = jwt.decode(credential or "", key, ["RS256"], options=unchecked)  # type: ignore[arg-type]
    except (jwt.InvalidTokenError, UnicodeError):
        raise HttpError(401, "A JSON web token could not be decoded") from None
    issued, expires, now = claims.get("iat"), claims.get("exp"), github.clock()
    if str(claims.get("iss")) not in (str(github.app.id), github.app.client_id):
        raise HttpError(401, "'Issuer' claim ('iss') names no App that has this key")
    if not isinstance(issued, int) or issued > now:
        raise HttpError(401, "'Issued at' claim ('iat') must be an Integer in the past")
    if not isinstance(expires, int) or expires <= now:
        raise HttpError(401, "'Expiration time' claim ('exp') must be a time in the future")
    if expires > now + LONGEST_JWT_SECONDS:
        raise HttpError(401, "'Expiration time' claim ('exp') is too far in the future")


def authenticate(github: GitHubState, credential: str | None) -> Token | None:
    """None for an anonymous caller."""
    if credential is None:
        return None
    token = github.tokens.get(credential)
    if not token or token.revoked or (token.expires_at and token.expires_at <= github.clock()):
        raise HttpError(401, "Bad credentials")
    if token.installation and token.installation.suspended_at:
        raise HttpError(403, "This installation has been suspended")
    return token


def has_grant(github: GitHubState, token: Token | None, repository: Repository) -> bool:
    """Whether the token was granted this repository. Being public does not count."""
    if token is None:
        return False
    if token.installation:
        narrowed_out = token.repository_ids and repository.id not in token.repository_ids
        return repository.id in token.installation.repository_ids and not narrowed_out
    if token.via_app and not github.installation_of(repository):
        return False
    return repository.role_of(token.user).at_least("read")


def can_see(github: GitHubState, token: Token | None, repository: Repository) -> bool:
    return not repository.private or has_grant(github, token, repository)


def require_permission(
    github: GitHubState, token: Token | None, repository: Repository, need: str
) -> None:
    """`need` is a permission and its level, as in `issues=write`."""
    permission, level = need.split("=")
    if not can_see(github, token, repository):
        raise NotFound
    if level == "read" and not repository.private:
        return
    if not (
        require_token(token).allows(permission, level) and has_grant(github, token, repository)
    ):
        raise not_accessible(need)
    if level == "write" and repository.archived:
        raise HttpError(403, "Repository was archived so is read-only.")


def require_token(token: Token | None) -> Token:
    if token is None:
        raise HttpError(401, "Requires authentication")
    return token


def not_accessible(need: str) -> HttpError:
    accepted = {"X-Accepted-GitHub-Permissions": need}
    return HttpError(403, "Resource not accessible by integration", accepted)
