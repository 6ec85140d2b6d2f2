"""The rule alone: nothing here makes a connection."""

import pytest

from app.github.attachment_hosts import AttachmentHosts

ID = "0a1b2c3d-0000-4000-8000-123456789abc"
PUBLIC = AttachmentHosts("https://github.com")
ENTERPRISE = AttachmentHosts("https://git.acme.test")


@pytest.mark.parametrize(
    ("hosts", "address"),
    [
        (PUBLIC, f"https://github.com/user-attachments/assets/{ID}"),
        (PUBLIC, f"https://GitHub.com:443/acme/shop/assets/12/{ID}"),
        (PUBLIC, f"https://user-images.githubusercontent.com/12/345678901-{ID}.png"),
        (PUBLIC, f"https://private-user-images.githubusercontent.com/12/34-{ID}.png?jwt=a"),
        (ENTERPRISE, f"https://git.acme.test/storage/user/12/files/{ID}"),
        (ENTERPRISE, f"https://media.git.acme.test/user/12/files/{ID}"),
    ],
)
def test_an_upload_is_known_by_its_id(hosts, address):
    assert (hosts.attachment_id(address), hosts.linked_id(address)) == (ID, ID)


@pytest.mark.parametrize(
    "address",
    [
        f"http://github.com/user-attachments/assets/{ID}",
        f"https://github.com:8443/user-attachments/assets/{ID}",
        f"https://github.com.other.test/user-attachments/assets/{ID}",
        f"https://github.com@other.test/user-attachments/assets/{ID}",
        f"https://me:word@github.com/user-attachments/assets/{ID}",
        f"https://github.com/acme/shop/raw/main/{ID}.png",
        f"https://github.com/user-attachments/assets/{ID}/../../../login",
        f"https://raw.githubusercontent.com/acme/shop/main/{ID}.png",
        f"https://camo.githubusercontent.com/{ID}",
        f"https://other.test/user-images.githubusercontent.com/{ID}.png",
        f"https://media.git.acme.test/user/12/files/{ID}",
        f"//github.com/user-attachments/assets/{ID}",
        f"/user-attachments/assets/{ID}",
        "https://[broken/a.png",
        "https://github.com:port/a.png",
        "data:image/png;base64,AAAA",
        "",
    ],
)
def test_nothing_else_is_fetched(address):
    assert (PUBLIC.attachment_id(address), PUBLIC.allows(address)) == (None, False)


def test_an_enterprise_server_fetches_nothing_from_the_public_hosts():
    assert not ENTERPRISE.allows(f"https://user-images.githubusercontent.com/12/34-{ID}.png")
