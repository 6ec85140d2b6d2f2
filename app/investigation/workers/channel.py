"""What passes between the pool and a worker: pickles, each behind its length."""

import pickle
import struct
from collections.abc import Callable
from typing import NamedTuple

LENGTH = struct.Struct("!Q")


class Progress(NamedTuple):
    done: int
    total: int


class Returned(NamedTuple):
    value: object


class Raised(NamedTuple):
    error: Exception


OnProgress = Callable[[Progress], None]


def framed(message: object) -> bytes:
    payload = pickle.dumps(message)
    return LENGTH.pack(len(payload)) + payload
