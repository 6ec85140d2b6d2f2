import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from app.redaction import WITHHELD, is_credential_file, redact

# Put together here, so that no scanner takes this file for a leak.
NOISE = "q7Zx9Kp2Lm4Vb8Nc1Rt6Yw3Hs5Jd0Fg7Ae2U"


@pytest.mark.parametrize(
    "secret",
    [
        f"ghp_{NOISE}",
        f"ghs_12345_eyJ{NOISE}.{NOISE}-_x.{NOISE}",
        f"github_pat_11{NOISE}_{NOISE}",
        f"sk-ant-api03-{NOISE}",
        f"sk_live_{NOISE}",
        f"xoxb-123-{NOISE}",
        f"AKIA{NOISE[:16].upper()}",
        f"eyJ{NOISE}.eyJ{NOISE}.{NOISE}",
    ],
)
def test_a_token_is_withheld_wherever_it_stands(secret):
    assert redact(f"Use ({secret}).\n") == f"Use ({WITHHELD}).\n"


@pytest.mark.parametrize(
    "form",
    [
        'api_key = "{}"',
        '{{"clientSecret": "{}"}}',
        "export AWS_SECRET_ACCESS_KEY={}",
        "  password: {}",
        'const TOKEN: &str = "{}";',
        "postgres://app:{}@db/main",
        "https://a.test/hook?token={}&x=1",
        "Authorization: Bearer {}",
    ],
)
def test_a_value_is_withheld_for_the_place_where_it_stands(form):
    assert redact(form.format(NOISE)) == form.format(WITHHELD)


@pytest.mark.parametrize(
    "secret",
    [
        "9f86d081884c7d659a2f",
        "1b4e28ba-2fa1-41d2-883f-0016d3cca427",
        f"production_signing_key_{NOISE[:12]}",
        "kqzvhwtrnb4xjdlmpcsg",
        "Zk3-pQ9_vX2-mB7_wR4",
    ],
)
def test_a_generated_value_is_not_taken_for_a_name(secret):
    assert redact(f"connect(secret={secret})") == f"connect(secret={WITHHELD})"


def test_a_password_made_of_words_is_withheld():
    assert redact("DB_PASSWORD=summer2024") == f"DB_PASSWORD={WITHHELD}"


@pytest.mark.parametrize(
    "save",
    [
        lambda lines: "\n".join(lines),
        lambda lines: "\r\n".join(lines),
        lambda lines: "\\n".join(lines),
        lambda lines: " +\n".join(f'  "{line}\\n"' for line in lines),
        lambda lines: "\n".join(f"> {line}" for line in lines),
        lambda lines: "\n".join(f"+{line}" for line in lines),
        lambda lines: "\n".join(f"-{line}" for line in lines),
        lambda lines: "\n".join(lines[:-2]),
    ],
)
def test_a_private_key_is_withheld_and_line_numbers_stay(save):
    pem = ec.derive_private_key(7**50, ec.SECP256R1()).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    lines = pem.decode().splitlines()
    text = f"before\n{save(lines)}\n\nafter all"
    redacted = redact(text)
    assert [line for line in lines[1:-1] if line in redacted] == []
    assert redacted.count("\n") == text.count("\n")
    assert redacted.endswith("\n\nafter all")


@pytest.mark.parametrize(
    "code",
    [
        "token = get_token(request)",
        "password = form.cleaned_data['password1']",
        "password=new_password1,",
        "connect(access_key=s3_access_key, secret_key=r2_secret_key)",
        "Client{Token: k8sServiceToken, Secret: oauth2ClientSecret}",
        "let api_key = &x509_signing_key;",
        "@secret = @h264_stream_secret",
        "token = _v4_token_2024_01",
        "sig=p0_type_char + suffix",
        "ADMIN_PASSWORD = db2_password",
        "login(PASSWORD=PASSWORD_V2)",
        'secret: "e2e-test-secret-name"',
        "secret = base64_encoded_secret",
        'TOKEN = "GITHUB_APP_TOKEN_V2"',
        'api_key = os.environ["API_KEY"]',
        "token: ${{ secrets.GITHUB_TOKEN }}",
        "private_key: MLDSA44Ed25519PrivateKey",
        'url = f"postgres://{user}:{password}@{host}/db"',
        'if pem.startswith("-----BEGIN PRIVATE KEY-----"):\n    return load(pem)',
        "commit = '3f786850e387550fdab836ed7e6dc881de23001b'",
        "class='task-management-dashboard-container-wide'",
    ],
)
def test_ordinary_code_is_left_alone(code):
    assert redact(code) == code


@pytest.mark.parametrize(
    "path",
    [
        ".env",
        "api/.env.production",
        "deploy/ID_RSA",
        "tls/a.pem",
        "home/.aws/credentials",
        ".npmrc",
    ],
)
def test_credential_files(path):
    assert is_credential_file(path)


@pytest.mark.parametrize(
    "path",
    [".env.example", "app/secrets.py", "id_rsa.pub", "src/env.ts", "credentials/load.go", "key.rs"],
)
def test_files_that_only_sound_like_credentials(path):
    assert not is_credential_file(path)
