import base64

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from app.config.github_settings import AppSettings, GitHubSettings
from app.config.server_settings import ServerSettings
from app.errors import Failure
from app.sandbox.accounts import signing_key, signing_key_pem

REQUIRED = {"GITHUB_APP_ID": "12", "GITHUB_WEBHOOK_SECRET": "hush"}


def as_pkcs8(key, encryption=None):
    return key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        encryption or serialization.NoEncryption(),
    ).decode()


SPELLINGS = {
    "plain": lambda pem: pem,
    "escaped": lambda pem: pem.replace("\n", "\\n"),
    "escaped twice": lambda pem: pem.replace("\n", "\\\\r\\\\n"),
    "quoted": lambda pem: f'"{pem}"',
    "quoted and escaped": lambda pem: "'" + pem.replace("\n", "\\n") + "'",
    "CRLF": lambda pem: pem.replace("\n", "\r\n"),
    "on one line": lambda pem: pem.replace("\n", " "),
    "base64": lambda pem: base64.b64encode(pem.encode()).decode(),
    "wrapped base64": lambda pem: base64.encodebytes(pem.encode()).decode(),
    "PKCS#8": lambda _: as_pkcs8(signing_key()),
}


def is_our_key(settings):
    return settings.key.public_key() == signing_key().public_key()


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_key_loads_however_it_was_pasted(spelling, tmp_path):
    key = SPELLINGS[spelling](signing_key_pem())

    assert is_our_key(AppSettings.load(REQUIRED | {"GITHUB_PRIVATE_KEY": key}, tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_key_loads_from_a_file_however_it_was_saved(encoding, tmp_path):
    file = tmp_path / "key.pem"
    file.write_text(signing_key_pem(), encoding=encoding, newline="\r\n")

    assert is_our_key(AppSettings.load(REQUIRED | {"GITHUB_PRIVATE_KEY_PATH": str(file)}, tmp_path))


@pytest.mark.parametrize(
    "make",
    [
        lambda: "garbage, é",
        lambda: signing_key_pem()[:900],
        lambda: as_pkcs8(ec.generate_private_key(ec.SECP256R1())),
        lambda: as_pkcs8(signing_key(), serialization.BestAvailableEncryption(b"password")),
    ],
    ids=["garbage", "cut short", "not RSA", "encrypted"],
)
@pytest.mark.parametrize("setting", ["GITHUB_PRIVATE_KEY", "GITHUB_PRIVATE_KEY_PATH"])
def test_an_unusable_key_names_the_setting_and_is_not_shown(make, setting, tmp_path):
    value = make()

    with pytest.raises(Failure, match=f"^{setting} ") as failure:
        AppSettings.load(REQUIRED | {setting: value}, tmp_path)

    assert value[-30:] not in str(failure.value)


@pytest.mark.parametrize(
    ("given", "api", "server"),
    [
        ({}, "https://api.github.com", "https://github.com"),
        (
            {"GITHUB_API_URL": "https://g.example/api/v3/"},
            "https://g.example/api/v3",
            "https://g.example",
        ),
        (
            {"GITHUB_SERVER_URL": "https://g.example"},
            "https://g.example/api/v3",
            "https://g.example",
        ),
        ({"GITHUB_SERVER_URL": "https://x.ghe.com"}, "https://api.x.ghe.com", "https://x.ghe.com"),
        ({"GITHUB_API_URL": "https://api.x.ghe.com"}, "https://api.x.ghe.com", "https://x.ghe.com"),
    ],
)
def test_one_address_implies_the_other(given, api, server, tmp_path):
    settings = GitHubSettings.load(given, tmp_path)

    assert (settings.api_url, settings.server_url) == (api, server)


def test_a_database_that_is_not_postgresql_is_refused_by_name(tmp_path):
    with pytest.raises(Failure, match="DATABASE_URL") as failure:
        ServerSettings.load({"DATABASE_URL": "mysql://me:password@db/plans"}, tmp_path)

    assert "password" not in str(failure.value)
