"""Which addresses are uploads to GitHub, and which hosts an image may be downloaded from."""

import re

from yarl import URL

from app.config.github_settings import PUBLIC_SERVER

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_ID_IN_FILE_NAME = re.compile(rf"({_UUID})(?:\.\w+)?\Z")
_UPLOAD_PATH = re.compile(
    rf"/(?:user-attachments/assets|[\w.-]+/[\w.-]+/assets/\d+|storage/user/\d+/files)/{_UUID}"
)
_PUBLIC_HOSTS = (
    "private-user-images.githubusercontent.com",
    "user-images.githubusercontent.com",
    # Where github.com redirects the address of a public upload.
    "github-production-user-asset-6210df.s3.amazonaws.com",
)

_Origin = tuple[str, str | None, int | None]


class AttachmentHosts:
    def __init__(self, server_url: str) -> None:
        server = URL(server_url)
        self._server = _origin(server)
        self._file_hosts: set[_Origin]
        if self._server == _origin(URL(PUBLIC_SERVER)):
            self._file_hosts = {("https", host, 443) for host in _PUBLIC_HOSTS}
            self._download_hosts = self._file_hosts
        else:
            # An Enterprise Server serves uploads itself, or at `media.` if it isolates subdomains.
            self._file_hosts = {(server.scheme, f"media.{server.raw_host}", server.port)}
            self._download_hosts = {self._server, *self._file_hosts}

    def attachment_id(self, address: str) -> str | None:
        """The UUID of the upload, for an address as it is written in an issue."""
        url = _parse(address)
        return _id_in(url) if url and self._is_upload(url) else None

    def linked_id(self, link: str) -> str | None:
        """The UUID of the upload, for a link in GitHub's HTML."""
        return _id_in(URL(link)) if self.allows(link) else None

    def allows(self, link: str) -> bool:
        """Whether a download may request the link, at first or after a redirect."""
        url = _parse(link)
        return url is not None and (_origin(url) in self._download_hosts or self._is_upload(url))

    def _is_upload(self, url: URL) -> bool:
        if _origin(url) == self._server:
            return bool(_UPLOAD_PATH.fullmatch(url.path))
        return _origin(url) in self._file_hosts


def _parse(address: str) -> URL | None:
    """None for an address with a login in it, which would be sent as a credential."""
    try:
        url = URL(address)
    except ValueError:
        return None
    return url if url.absolute and "@" not in url.raw_authority else None


def _origin(url: URL) -> _Origin:
    return url.scheme, url.raw_host, url.port


def _id_in(url: URL) -> str | None:
    found = _ID_IN_FILE_NAME.search(url.name)
    return found[1] if found else None
