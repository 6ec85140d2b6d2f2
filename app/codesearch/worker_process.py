"""A worker process: it runs one pickled call after another until its parent goes away."""

import os
import pickle
import signal
import struct
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import BinaryIO, NamedTuple

from app.errors import Failure

LENGTH = struct.Struct("!Q")


class IndexProgress(NamedTuple):
    done: int
    total: int


class Returned(NamedTuple):
    value: object


class Raised(NamedTuple):
    error: Exception


OnProgress = Callable[[IndexProgress], None]


def framed(message: object) -> bytes:
    payload = pickle.dumps(message)
    return LENGTH.pack(len(payload)) + payload


_replies: BinaryIO | None = None


def report(progress: IndexProgress) -> None:
    """Tell the caller how far the running call has come. Outside a worker nobody listens."""
    _send(progress)


def serve() -> None:
    global _replies
    _replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not corrupt a reply.
    threading.Thread(target=_die_with, args=(os.getppid(),), daemon=True).start()
    while header := sys.stdin.buffer.read(LENGTH.size):
        _send(_outcome(sys.stdin.buffer.read(*LENGTH.unpack(header))))


def _outcome(call: bytes) -> Returned | Raised:
    try:
        function, arguments = pickle.loads(call)
        return Returned(function(*arguments))
    except Failure as failure:
        return Raised(Failure(failure.code, failure.message))
    except Exception:
        return Raised(RuntimeError(f"A worker's call failed:\n{traceback.format_exc()}"))


def _send(message: IndexProgress | Returned | Raised) -> None:
    if _replies:
        _replies.write(framed(message))
        _replies.flush()


def _die_with(parent: int) -> None:
    """A parent that is killed outright cannot stop a fetch or a build itself."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os.killpg(0, signal.SIGKILL)
