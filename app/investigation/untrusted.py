"""Wraps untrusted text in delimiters that the text itself cannot forge."""

import hashlib
import json

from app.markdown import without_payload
from app.redaction import redact


def wrap_untrusted(kind: str, content: str, **about: str | int) -> str:
    """The tag's name holds a digest of the content, so the content cannot hold its closing tag.

    Nothing needs escaping, and the same content always gives the same, cacheable, text.
    """
    content = without_payload(content)
    tag = f"evidence-{hashlib.sha256(content.encode()).hexdigest()[:16]}"
    facts = {"kind": kind, **about}
    attributes = " ".join(f"{name}={_quote(str(value))}" for name, value in facts.items())
    return f"<{tag} {attributes}>\n{content}\n</{tag}>"


def _quote(value: str) -> str:
    quoted = json.dumps(redact(without_payload(value)), ensure_ascii=False)
    return quoted.replace("<", "\\u003c").replace(">", "\\u003e")
