"""Files that people upload to issues, and the signed links through which they are downloaded."""

import secrets
import uuid
from dataclasses import dataclass, field

import jwt

from app.sandbox.content import Repository

UPLOAD_PATH = "/user-attachments/assets"
DOWNLOAD_PATH = "/_user-images"
"""It stands for GitHub's host private-user-images.githubusercontent.com."""
LINK_SECONDS = 300


@dataclass(eq=False)
class Attachment:
    repository: Repository = field(repr=False)
    content: bytes = field(repr=False)
    content_type: str
    server_url: str
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    deleted: bool = False
    _key: str = field(default_factory=secrets.token_hex, repr=False)

    @property
    def url(self) -> str:
        """The address that GitHub's editor writes into the text."""
        return f"{self.server_url}{UPLOAD_PATH}/{self.id}"

    @property
    def markdown(self) -> str:
        return f"![Image]({self.url})"

    def signed_link(self, now: int) -> str:
        token = jwt.encode({"exp": now + LINK_SECONDS}, self._key)
        name = f"{self.repository.id}-{self.id}.{self.content_type.rpartition('/')[2]}"
        return f"{self.server_url}{DOWNLOAD_PATH}/{name}?jwt={token}"

    def accepts(self, token: str, now: float) -> bool:
        try:
            # PyJWT would check the time against the real clock, not the sandbox's.
            claims = jwt.decode(token, self._key, ["HS256"], options={"verify_exp": False})
        except jwt.InvalidTokenError:
            return False
        return bool(now < claims["exp"])
