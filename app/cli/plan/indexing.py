"""Progress on standard error while a repository is indexed."""

import time

from app.cli.terminal import remark
from app.codesearch.worker_process import IndexProgress

SECONDS_BETWEEN_REPORTS = 1.0


class IndexingReporter:
    """Quiet on quick work; on long work, a line a second."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, progress: IndexProgress) -> None:
        if time.monotonic() - self._last >= SECONDS_BETWEEN_REPORTS:
            self._last = time.monotonic()
            remark(f"Indexing: {progress.done:,} of {progress.total:,} files")
