"""Standard input, a line at a time."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import suppress


async def typed_lines() -> AsyncIterator[str]:
    """They are read in a daemon thread, so that Ctrl-C need not wait for a line."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def read() -> None:
        # A stream of its own: Python cannot shut down while a daemon thread holds the lock of sys.stdin.
        with suppress(RuntimeError), open(0, encoding="utf-8-sig", errors="replace", closefd=False) as stream:
            for line in stream:
                loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line
