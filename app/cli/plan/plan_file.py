"""The plan file that `groundplan plan --json` prints and `--revise` reads."""

import json
from pathlib import Path

from pydantic import ValidationError

from app.decoding import decode
from app.domain.revision import Revision
from app.errors import Failure

MAX_PLAN_BYTES = 16 * 1024**2

FORMAT_VERSION = Revision.model_fields["format_version"].default


def to_json(revision: Revision) -> str:
    """The JSON is pure ASCII, so it survives any encoding that a shell saves it in."""
    summary = {"revision": revision.number, "digest": revision.digest}
    return json.dumps(summary | revision.model_dump(mode="json"), indent=2)


def read_revision(path: Path) -> Revision:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_PLAN_BYTES + 1)
        if len(content) > MAX_PLAN_BYTES:
            raise _bad_file(path, f"is over {MAX_PLAN_BYTES >> 20} MiB, far larger than any plan")
        revision = Revision.model_validate_json(decode(content))
    except OSError as error:
        raise _bad_file(path, f"cannot be read: {error.strerror}") from None
    except ValidationError as error:
        raise _bad_file(path, _describe_error(error)) from None
    if revision.format_version > FORMAT_VERSION:
        raise _bad_file(path, "was saved by a newer Groundplan: upgrade to revise it")
    return revision


def _describe_error(error: ValidationError) -> str:
    if error.errors()[0]["input"] == "":
        return "is empty. A shell empties the file that output is sent to, so save to a new name"
    first = error.errors()[0]
    location = f"{'.'.join(map(str, first['loc']))}: " if first["loc"] else ""
    return f"is not what `groundplan plan --json` prints ({location}{first['msg']})"


def _bad_file(path: Path, problem: str) -> Failure:
    return Failure("bad-plan-file", f"The plan file {path} {problem}.")
