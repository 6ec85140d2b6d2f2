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


def encode_message(message: object) -> bytes:
    payload = pickle.dumps(message)
    return LENGTH.pack(len(payload)) + payload


_replies: BinaryIO | None = None


def report_progress(progress: IndexProgress) -> None:
    """Send progress to the parent process. Outside a worker this does nothing."""
    _send(progress)


def serve() -> None:
    global _replies
    _replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not corrupt a reply.
    threading.Thread(target=_exit_with_parent, args=(os.getppid(),), daemon=True).start()
    while header := sys.stdin.buffer.read(LENGTH.size):
        _send(_run_call(sys.stdin.buffer.read(*LENGTH.unpack(header))))


def _run_call(call: bytes) -> Returned | Raised:
    try:
        function, arguments = pickle.loads(call)
        return Returned(function(*arguments))
    except Failure as failure:
        return Raised(Failure(failure.code, failure.message))
    except Exception:
        return Raised(RuntimeError(f"A worker's call failed:\n{traceback.format_exc()}"))


def _send(message: IndexProgress | Returned | Raised) -> None:
    if _replies:
        _replies.write(encode_message(message))
        _replies.flush()


def _exit_with_parent(parent: int) -> None:
    """Kill this process group when the parent dies, since a killed parent cannot do so."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os.killpg(0, signal.SIGKILL)
