"""Encrypted, signed and expiring cookies. Every node derives the same key."""

import base64
import hmac
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aiohttp import web
from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey


def cookie_key(app_key: RSAPrivateKey, client_secret: str) -> Fernet:
    """Changing either secret ends every session."""
    secret = f"{app_key.private_numbers().d:x}:{client_secret}".encode()
    return Fernet(base64.urlsafe_b64encode(hmac.digest(secret, b"groundplan cookies", "sha256")))


@dataclass(frozen=True)
class SealedCookie:
    purpose: str
    seconds: int
    key: Fernet
    is_secure: bool
    clock: Callable[[], float]

    @property
    def name(self) -> str:
        # The __Host- prefix stops a sibling subdomain from setting the cookie.
        return f"{'__Host-' if self.is_secure else ''}groundplan-{self.purpose}"

    def read(self, request: web.Request) -> Any:
        """None if it is missing, altered, expired, or was sealed for another purpose."""
        sealed = request.cookies.get(self.name, "").encode(errors="replace")
        padded = sealed + b"=" * (-len(sealed) % 4)
        try:
            opened = self.key.decrypt_at_time(padded, self.seconds, int(self.clock()))
        except InvalidToken:
            return None
        return json.loads(opened).get(self.purpose)

    def write(self, response: web.StreamResponse, value: object) -> None:
        content = json.dumps({self.purpose: value}).encode()
        sealed = self.key.encrypt_at_time(content, int(self.clock()))
        # Padding would make the value need quotes.
        self._set(response, sealed.decode().rstrip("="), self.seconds)

    def clear(self, response: web.StreamResponse) -> None:
        self._set(response, "", 0)

    def _set(self, response: web.StreamResponse, text: str, seconds: int) -> None:
        response.set_cookie(
            self.name, text, max_age=seconds, httponly=True, samesite="Lax", secure=self.is_secure
        )
