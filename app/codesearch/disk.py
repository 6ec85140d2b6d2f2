"""The room on the cache's disk, of which the database must keep a share."""

import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.errors import Failure

RESERVED_BYTES = 256 * 1024**2
RESERVED_SHARE = 0.25
"""The share of the disk to reserve, if that is less than `RESERVED_BYTES`."""
UNWRITABLE = "cache-unwritable"


def room(folder: Path) -> int:
    """The bytes that the cache may still take. Negative if the reserve is already in use."""
    disk = shutil.disk_usage(folder)
    return disk.free - min(RESERVED_BYTES, int(disk.total * RESERVED_SHARE))


def require_room(folder: Path, needed_bytes: int = 0) -> None:
    if room(folder) < needed_bytes:
        raise disk_full()


def disk_full() -> Failure:
    return Failure(
        UNWRITABLE,
        "The disk is too full for this repository and its index. Free some space in "
        "GROUNDPLAN_DATA_DIR, or move it to a larger disk.",
    )


@contextmanager
def explain_disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _explained(error) from None
    except ValueError as error:
        # Tantivy reports an error of the system so, with its number in the text.
        if found := re.search(r"\(os error (\d+)\)|Os \{ code: (\d+)", str(error)):
            number = int(found[1] or found[2])
            raise _explained(OSError(number, os.strerror(number))) from None
        raise


def _explained(error: OSError) -> Failure:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return disk_full()
    message = f"The cache cannot be written: {error.strerror}. Check GROUNDPLAN_DATA_DIR."
    return Failure(UNWRITABLE, message)
