"""The App's private key, however it survived the trip into a setting."""

import base64
import re
from functools import lru_cache

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_der_private_key

from app.errors import Failure

_ARMOURED = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY-----(.*?)-----END", re.DOTALL)
_PACKAGING = re.compile(r"""\\+[nr]|[\s"']""")


@lru_cache(maxsize=1)  # Checking an RSA key takes about 50 ms.
def load_private_key(text: str, setting: str) -> RSAPrivateKey:
    """Accepts PEM with real, escaped or lost line ends, in quotes, or encoded in base64."""
    try:
        key = load_der_private_key(_der(text), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, RSAPrivateKey):
        raise Failure(
            "bad-setting",
            f"{setting} does not hold an unencrypted RSA private key. Use the .pem file that "
            "GitHub generates on the App's settings page.",
        )
    return key


def _der(text: str) -> bytes:
    armoured = _ARMOURED.search(text) or _ARMOURED.search(_unpack(text).decode("latin-1"))
    return _unpack(armoured[1] if armoured else text)


def _unpack(encoded: str) -> bytes:
    return base64.b64decode(_PACKAGING.sub("", encoded), validate=True)
