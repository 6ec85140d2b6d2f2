"""Logs a person in through the App, with PKCE, and out again."""

import base64
import hashlib
import json
import logging
from dataclasses import dataclass, field
from typing import Any

import aiohttp
from yarl import URL

from app.errors import Failure
from app.github.api import API_VERSION, Connection
from app.github.errors import Unavailable
from app.github.paths import segment
from app.github.session import read_body

logger = logging.getLogger(__name__)

CALLBACK_PATH = "/login/callback"
TIMEOUT = aiohttp.ClientTimeout(total=10)

_CAUSES = {
    "incorrect_client_credentials": "GitHub refused this server's GITHUB_CLIENT_ID or "
    "GITHUB_CLIENT_SECRET. Its operator must correct them.",
    "redirect_uri_mismatch": f"The App's callback URL is not GROUNDPLAN_URL + {CALLBACK_PATH}. "
    "Its operator must correct one of them.",
    "access_denied": "You did not authorize the App on GitHub.",
    "unverified_user_email": "GitHub wants you to verify your primary email address first.",
}


class LoginRefused(Failure):
    def __init__(self, error: str) -> None:
        # Anyone can choose the text of `error`, so it is looked up and never shown.
        cause = _CAUSES.get(error, "GitHub did not accept this login. It may have expired.")
        super().__init__("login-refused", cause)


@dataclass(frozen=True)
class LoginClient:
    connection: Connection
    server_url: str
    client_id: str
    client_secret: str = field(repr=False)
    callback_url: str

    def authorize_url(self, state: str, verifier: str) -> URL:
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
        return URL(f"{self.server_url}/login/oauth/authorize").with_query(
            client_id=self.client_id,
            redirect_uri=self.callback_url,
            state=state,
            code_challenge=challenge.decode().rstrip("="),
            code_challenge_method="S256",
        )

    async def exchange(self, code: str, verifier: str) -> str:
        """Returns the person's token. GitHub reports a refusal with the status 200."""
        answer = await self._token_answer(
            client_id=self.client_id,
            client_secret=self.client_secret,
            redirect_uri=self.callback_url,
            code=code,
            code_verifier=verifier,
        )
        if not isinstance(token := answer.get("access_token"), str):
            raise LoginRefused(str(answer.get("error")))
        return token

    async def check_credentials(self) -> bool:
        """Whether GitHub accepts the client's id and secret, which it checks before the code."""
        answer = await self._token_answer(
            client_id=self.client_id, client_secret=self.client_secret, code="none"
        )
        error: str | None = answer.get("error")
        if error not in ("bad_verification_code", "incorrect_client_credentials"):
            raise Unavailable("its answer to a trial login did not say if the secret is right")
        return error == "bad_verification_code"

    async def revoke(self, token: str) -> bool:
        """Return whether GitHub did so. Logging out must work even while GitHub is down."""
        credentials = base64.b64encode(f"{self.client_id}:{self.client_secret}".encode()).decode()
        try:
            async with self.connection.session.delete(
                f"{self.connection.api_url}/applications/{segment(self.client_id)}/token",
                json={"access_token": token},
                headers={
                    "authorization": f"Basic {credentials}",
                    "x-github-api-version": API_VERSION,
                },
                allow_redirects=False,
                timeout=TIMEOUT,
            ) as response:
                response.raise_for_status()
        except (TimeoutError, aiohttp.ClientError, Failure) as error:
            logger.warning("A token was not revoked at log-out (%s)", type(error).__name__)
            return False
        return True

    async def _token_answer(self, **form: str) -> dict[str, Any]:
        try:
            async with self.connection.session.post(
                f"{self.server_url}/login/oauth/access_token",
                data=form,
                headers={"accept": "application/json"},
                allow_redirects=False,
                timeout=TIMEOUT,
            ) as response:
                if response.status >= 500:
                    raise Unavailable(f"it answered {response.status}")
                return dict(json.loads(await read_body(response)))
        except (TimeoutError, aiohttp.ClientError, ValueError, TypeError) as error:
            raise Unavailable(f"the login got no usable answer ({type(error).__name__})") from None
