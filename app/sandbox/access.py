"""Who is calling, and what they may do to a repository."""

import jwt

from app.sandbox.accounts import Token, signing_key
from app.sandbox.content import Repository
from app.sandbox.refusal import NotFound, Refusal
from app.sandbox.world import World

LONGEST_JWT_SECONDS = 600


def require_app(world: World, credential: str | None) -> None:
    # PyJWT would judge the times by the real clock.
    unchecked = {"verify_exp": False, "verify_iat": False, "verify_nbf": False}
    try:
        key = signing_key().public_key()
        claims = jwt.decode(credential or "", key, ["RS256"], options=unchecked)  # type: ignore[arg-type]
    except (jwt.InvalidTokenError, UnicodeError):
        raise Refusal(401, "A JSON web token could not be decoded") from None
    issued, expires, now = claims.get("iat"), claims.get("exp"), world.clock()
    if str(claims.get("iss")) not in (str(world.app.id), world.app.client_id):
        raise Refusal(401, "'Issuer' claim ('iss') names no App that has this key")
    if not isinstance(issued, int) or issued > now:
        raise Refusal(401, "'Issued at' claim ('iat') must be an Integer in the past")
    if not isinstance(expires, int) or expires <= now:
        raise Refusal(401, "'Expiration time' claim ('exp') must be a time in the future")
    if expires > now + LONGEST_JWT_SECONDS:
        raise Refusal(401, "'Expiration time' claim ('exp') is too far in the future")


def token_for(world: World, credential: str | None) -> Token | None:
    """None for an anonymous caller."""
    if credential is None:
        return None
    token = world.tokens.get(credential)
    if not token or token.revoked or (token.expires_at and token.expires_at <= world.clock()):
        raise Refusal(401, "Bad credentials")
    if token.installation and token.installation.suspended_at:
        raise Refusal(403, "This installation has been suspended")
    return token


def reaches(world: World, token: Token | None, repository: Repository) -> bool:
    """Whether the token has access of its own, beyond what a public repository gives to all."""
    if token is None:
        return False
    if token.installation:
        narrowed_out = token.repository_ids and repository.id not in token.repository_ids
        return repository.id in token.installation.repository_ids and not narrowed_out
    if token.via_app and not world.installation_of(repository):
        return False
    return repository.role_of(token.user).at_least("read")


def can_see(world: World, token: Token | None, repository: Repository) -> bool:
    return not repository.private or reaches(world, token, repository)


def require(world: World, token: Token | None, repository: Repository, need: str) -> None:
    """`need` is a permission and its level, as in `issues=write`."""
    permission, level = need.split("=")
    if not can_see(world, token, repository):
        raise NotFound
    if level == "read" and not repository.private:
        return
    if not (signed_in(token).allows(permission, level) and reaches(world, token, repository)):
        raise not_accessible(need)
    if level == "write" and repository.archived:
        raise Refusal(403, "Repository was archived so is read-only.")


def signed_in(token: Token | None) -> Token:
    if token is None:
        raise Refusal(401, "Requires authentication")
    return token


def not_accessible(need: str) -> Refusal:
    accepted = {"X-Accepted-GitHub-Permissions": need}
    return Refusal(403, "Resource not accessible by integration", accepted)
