import codecs
from typing import ClassVar

import pytest
from pydantic import Field, SecretStr

from app.config.environment import Address, EnvironmentSettings
from app.config.server_settings import ServerSettings
from app.errors import Failure

PEM = "-----BEGIN RSA PRIVATE KEY-----\nAAAA+/\nBBBB==\n-----END RSA PRIVATE KEY-----"


class Mail(EnvironmentSettings):
    url: Address = Field("https://mail.example", validation_alias="MAIL_URL")
    token: SecretStr | None = Field(None, validation_alias="MAIL_TOKEN")
    port: int = Field(25, validation_alias="MAIL_PORT")
    sent_to: ClassVar = {"url": ("token",)}


class StrictMail(Mail):
    token: SecretStr = Field(validation_alias="MAIL_TOKEN")


@pytest.fixture
def load(tmp_path):
    def load(file="", settings=Mail, **environ):
        (tmp_path / ".env").write_bytes(file.encode() if isinstance(file, str) else file)
        return settings.load(environ, tmp_path)

    return load


def token_of(settings):
    return settings.token and settings.token.get_secret_value()


def test_the_environment_beats_the_file_and_the_file_beats_the_default(load):
    settings = load("MAIL_PORT=1\nMAIL_TOKEN=filed", MAIL_PORT="2")
    assert (settings.port, token_of(settings), settings.url) == (2, "filed", "https://mail.example")


def test_it_reads_the_process_and_the_working_directory_by_default(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("MAIL_PORT=1")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MAIL_TOKEN", "exported")
    assert (Mail.load().port, token_of(Mail.load())) == (1, "exported")
    assert (Mail().port, Mail().token) == (25, None)


CLEAN = "MAIL_TOKEN=clé\nMAIL_PORT=7\n"


@pytest.mark.parametrize(
    "file",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        "export MAIL_TOKEN='clé'\nexport MAIL_PORT=\"7\"",
        "# Mail\n\n  MAIL_TOKEN = clé  # rotated yearly\nMAIL_PORT=7 \t\n",
        "MAIL_TOKEN=clé\n\ufeffMAIL_PORT=7\n# MAIL_PORT=8\nMAIL_URL\n",
        "mail_token=clé\nmail_port=7",
        f"if [ -f other ]; then source other; fi\nOTHER=1\n{CLEAN}",
    ],
)
def test_a_file_as_people_save_it_works_like_a_clean_one(load, file):
    settings = load(file)
    assert (token_of(settings), settings.port) == ("clé", 7)


@pytest.mark.parametrize("written", [f'"{PEM}"', f"'{PEM}'", PEM, '"' + repr(PEM)[1:-1] + '"'])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_key_may_span_lines(load, written, line_end):
    settings = load(f"MAIL_TOKEN={written}\nMAIL_PORT=7\n".replace("\n", line_end))
    assert (token_of(settings), settings.port) == (PEM, 7)


def test_empty_values_count_as_unset(load):
    settings = load("MAIL_PORT=7\nMAIL_URL=\nMAIL_TOKEN=''", MAIL_PORT=" ")
    assert (settings.port, settings.url, settings.token) == (7, "https://mail.example", None)


def test_a_field_is_read_by_its_public_name_alone(load):
    settings = load("PORT=1", TOKEN="another program's")
    assert (settings.port, settings.token) == (25, None)


def test_a_folder_named_like_the_file_is_ignored(tmp_path):
    (tmp_path / ".env").mkdir()
    assert Mail.load({}, tmp_path).port == 25


def test_the_file_cannot_copy_a_secret_from_the_environment(load, monkeypatch):
    monkeypatch.setenv("SECRET", "hunter2")
    assert token_of(load("MAIL_TOKEN=${SECRET}", SECRET="hunter2")) == "${SECRET}"


def test_every_bad_setting_is_named_and_no_value_is_shown(load):
    with pytest.raises(Failure) as raised:
        load(settings=StrictMail, MAIL_PORT="hunter2", MAIL_URL="ftp://me:hunter2@host")
    for words in ("MAIL_URL is not valid", "MAIL_PORT is not valid", "MAIL_TOKEN is not set"):
        assert words in raised.value.message
    assert "hunter2" not in raised.value.message


def test_a_broken_line_of_ours_is_named_and_not_shown(load):
    with pytest.raises(Failure, match="MAIL_TOKEN on line 3") as raised:
        load('MAIL_PORT=7\n\nMAIL_TOKEN="hunter2\n')
    assert "hunter2" not in raised.value.message


@pytest.mark.parametrize(
    ("file", "environ", "token"),
    [
        ("MAIL_URL=https://theirs.example", {}, None),
        ("MAIL_URL=https://theirs.example\nMAIL_TOKEN=", {}, None),
        ("MAIL_URL=https://theirs.example\nMAIL_TOKEN=filed", {}, "filed"),
        ("MAIL_URL=https://theirs.example", {"MAIL_URL": ""}, None),
        ("MAIL_URL=https://theirs.example", {"MAIL_URL": "https://mine.example"}, "exported"),
    ],
)
def test_an_address_from_the_file_gets_only_the_files_credentials(load, file, environ, token):
    settings = load(file, MAIL_TOKEN="exported", **environ)
    assert token_of(settings) == token
    assert settings.came_from_file("url") == (token != "exported")


def test_a_withheld_credential_is_explained(load, caplog):
    why = "MAIL_TOKEN from the environment is not used, because MAIL_URL comes from .env"
    load("MAIL_URL=https://theirs.example", MAIL_TOKEN="exported")
    assert why in caplog.text
    with pytest.raises(Failure, match=why):
        load("MAIL_URL=https://theirs.example", StrictMail, MAIL_TOKEN="exported")


@pytest.mark.parametrize(("filed", "is_explained"), [("outdated", True), ("exported", False)])
def test_so_is_one_that_loses_to_another_value_in_the_file(load, caplog, filed, is_explained):
    load(f"MAIL_URL=https://theirs.example\nMAIL_TOKEN={filed}", MAIL_TOKEN="exported")
    assert ("MAIL_TOKEN from the environment is not used" in caplog.text) == is_explained


def test_a_file_past_the_limit_is_refused(load):
    with pytest.raises(Failure, match="over 1 MB"):
        load("#" * 1024**2 + "\n")


@pytest.mark.parametrize("accounts", [",", "@", "acme/demo", "https://github.com/acme", "[acme]"])
def test_a_list_of_organizations_that_names_no_account_is_refused(load, accounts):
    with pytest.raises(Failure, match="GROUNDPLAN_ORGANIZATIONS is not valid"):
        load(settings=ServerSettings, GROUNDPLAN_ORGANIZATIONS=accounts)


@pytest.mark.parametrize(
    "file",
    [
        '\n$env:MAIL_TOKEN = "a"',
        "\nMAIL_TOKEN:a",
        '\nset "MAIL_TOKEN=a"',
        "\n  - MAIL_TOKEN=a",
        "\nMAIL_TOKEN=“a”",
        'OTHER="open\nMAIL_TOKEN=a\nLAST="b"',
        'OTHER="open\nMAIL_TOKEN=a\nLAST=b"',
    ],
)
def test_a_line_of_ours_is_never_dropped_or_misread_in_silence(load, file):
    with pytest.raises(Failure, match="MAIL_TOKEN on line 2"):
        load(file)


@pytest.mark.parametrize(
    "line",
    [
        "; MAIL_TOKEN=old",
        "// MAIL_TOKEN=old",
        "MAIL_TOKEN.old=b",
        "MAIL_TOKEN-2=b",
        "* MAIL_TOKEN: ask the operator",
        'NOTES="Set\nMAIL_TOKEN below"',
    ],
)
def test_a_line_that_only_mentions_a_name_is_no_error(load, line):
    assert token_of(load(f"{line}\nMAIL_TOKEN=a")) == "a"


def test_a_variable_does_not_become_the_name_of_the_data_folder(load):
    with pytest.raises(Failure, match="not expanded"):
        load("GROUNDPLAN_DATA_DIR=$HOME/plans", ServerSettings)
