"""Waiting to be told to stop."""

import asyncio
import signal


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C. A second signal ends the process at once."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    signals = (signal.SIGINT, signal.SIGTERM)

    def on_signal() -> None:
        stop.set()
        for number in signals:
            signal.signal(number, signal.SIG_DFL)

    for number in signals:
        loop.add_signal_handler(number, on_signal)
    return stop
