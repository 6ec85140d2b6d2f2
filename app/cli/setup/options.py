"""The options of `groundplan setup`, validated before anything is registered."""

import ipaddress
import re
from dataclasses import dataclass

from yarl import URL

from app.config.github_settings import GitHubAddresses, server_url_of
from app.errors import Failure
from app.github.registration import LONGEST_NAME, WEBHOOK_PATH, AppManifest, shipped_manifest


@dataclass(frozen=True)
class AppOptions:
    manifest: AppManifest
    organization: str | None
    url: str
    webhook_url: str
    github: GitHubAddresses

    @property
    def settings(self) -> dict[str, str]:
        """The settings that are known before the App exists."""
        return {
            "GROUNDPLAN_URL": self.url,
            "GITHUB_SERVER_URL": self.github.server_url,
            "GITHUB_API_URL": self.github.api_url,
        }


def resolve_app_options(
    url: str,
    organization: str | None,
    name: str | None,
    public: bool,
    github_url: str | None,
    webhook_url: str | None,
) -> AppOptions:
    if organization is not None and not re.fullmatch(r"[\w-]+", organization, re.ASCII):
        raise Failure("bad-option", "--org takes an organization's login, as in its address: acme.")
    url = _parse_url(url, "--url").removesuffix(WEBHOOK_PATH)
    hook = _parse_url(webhook_url, "--webhook-url") if webhook_url else url + WEBHOOK_PATH
    github = _parse_github_url(github_url) if github_url else GitHubAddresses.load()
    if _is_local(hook) and not _is_local(github.server_url):
        raise Failure(
            "bad-option",
            f"GitHub cannot send webhooks to {hook}. Give --url a public address, such as a "
            "tunnel's, or add --webhook-url with a relay's.",
        )
    return AppOptions(_build_manifest(organization, name, public), organization, url, hook, github)


def _build_manifest(organization: str | None, name: str | None, public: bool) -> AppManifest:
    shipped = shipped_manifest()
    if name is None:
        # App names must be unique on a GitHub host.
        name = f"{shipped.name} {organization or ''}"[:LONGEST_NAME].strip()
    elif not 0 < len(name.strip()) <= LONGEST_NAME:
        raise Failure("bad-option", f"--name takes 1 to {LONGEST_NAME} characters.")
    return shipped.model_copy(update={"name": name.strip(), "public": public or shipped.public})


def _parse_github_url(address: str) -> GitHubAddresses:
    address = _parse_url(address if "://" in address else f"https://{address}", "--github-url")
    server_url = server_url_of(address)
    if URL(server_url).path != "/":
        raise Failure("bad-option", "--github-url takes GitHub's own address, with no path.")
    return GitHubAddresses(server_url=server_url)


def _parse_url(text: str, option: str) -> str:
    try:
        url = URL(text.strip())
    except ValueError:
        url = URL()
    is_plain = not (url.user or url.query_string or url.fragment or re.search(r"\s", text.strip()))
    if not (url.scheme in ("http", "https") and url.host and is_plain):
        raise Failure(
            "bad-option",
            f"{option} takes an address that starts with https://, with no user, query or space.",
        )
    return str(url).rstrip("/")


def _is_local(address: str) -> bool:
    host = URL(address).host or ""
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return number.is_loopback or number.is_unspecified
