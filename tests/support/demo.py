"""`groundplan demo` at a terminal, where it keeps running after its scenario."""

import asyncio
import os
import pty
import sys
from contextlib import asynccontextmanager

from tests.support.deployment import clean_environment


@asynccontextmanager
async def running_demo(folder, **environment):
    """Yields what the demo has printed to standard error, which has its addresses."""
    (folder / "shop").mkdir()
    (folder / "shop" / "cart.py").write_text("def total():\n    return 0\n")
    (folder / "issue.md").write_text("Add up the cart\n\n- [ ] `total` adds the prices.\n")
    ours, terminal = pty.openpty()
    asyncio.get_running_loop().add_reader(ours, os.read, ours, 65536)
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "app.cli", "demo", "--path", "shop", "--issue-file", "issue.md"),
        cwd=folder,
        env=clean_environment() | environment,
        stdin=terminal,
        stdout=terminal,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        yield (await demo.stderr.readuntil(b"Ctrl-C")).decode()
    finally:
        demo.terminate()
        await demo.wait()
        asyncio.get_running_loop().remove_reader(ours)
        os.close(terminal)
        os.close(ours)
