"""`python -m bench.limits.heartbeat serve`: the real server, noting when its event loop is late."""

import asyncio
import json
import time
from pathlib import Path

from app.cli import serve
from app.cli.main import main
from app.codesearch import worker_pool
from bench.limits.rules import CAP_SECONDS

GAPS_FILE = "gaps.jsonl"
BEAT_SECONDS = 0.01
SHORTEST_GAP_SECONDS = 0.03


def beat(file: Path, last: float, last_cpu: float) -> None:
    now, cpu = time.monotonic(), time.process_time()
    if now - last > SHORTEST_GAP_SECONDS:
        with file.open("a") as gaps:
            print(json.dumps([last, now, cpu - last_cpu]), file=gaps)
    asyncio.get_running_loop().call_later(BEAT_SECONDS, beat, file, now, cpu)


def run() -> None:
    stop_signal = serve.stop_signal

    def stop_signal_and_beat() -> asyncio.Event:
        """`serve` calls this once, on its event loop."""
        beat(Path(GAPS_FILE), time.monotonic(), time.process_time())
        return stop_signal()

    serve.stop_signal = stop_signal_and_beat
    # On a busy machine every worker would yield and be replaced, at a cost that no input causes.
    worker_pool.FULL_PRIORITY_SECONDS = CAP_SECONDS
    main()


if __name__ == "__main__":
    run()
