"""Shares the main stage of a question among the workers of an executor."""

import queue
import secrets
from collections import deque
from concurrent.futures import CancelledError, Executor, Future

from . import _native
from ._errors import InputError
from ._running import Progress, run

# Each part repeats what comes before the main stage, so many more would be a waste.
_PARTS_FOR_A_WORKER = 2
_USUAL_WORKERS = 16

Files = dict[bytes, bytes]

# An executor cannot stop a part that has begun, or is about to. Those in this process look here.
_abandoned: deque[str] = deque(maxlen=100)


def _build() -> tuple[object, ...]:
    return _native.version, *_native.layout


def do_part(
    build: tuple[object, ...],
    job: str,
    words: list[bytes],
    files: Files,
    briefing: list[bytes],
    number: int,
    count: int,
) -> bytes:
    def go_on() -> None:
        if job in _abandoned:
            raise CancelledError

    if build != _build():
        raise InputError(
            "a worker has another version of oddsmith, or another kind of processor",
            f"it has {_build()}, and the question came from {build}",
        )
    go_on()
    try:
        return run(
            lambda control: _native.ask_part(words, files, briefing, control, number, count),
            attend=go_on,
        )
    except KeyboardInterrupt:
        _abandoned.append(job)
        raise


class Farm:
    """The engine's thread calls `hand_out`, and the caller's thread does the rest."""

    def __init__(self, executor: Executor, words: list[bytes], parts: int | None) -> None:
        if parts is not None and parts < 1:
            raise InputError("there must be at least one part")
        self._executor = executor
        self._job = secrets.token_hex()
        self._words = words
        # The standard executors know their size, though they promise no way to ask.
        workers = getattr(executor, "_max_workers", _USUAL_WORKERS)
        self._most_parts = parts or _PARTS_FOR_A_WORKER * workers
        self._orders: queue.SimpleQueue[tuple[int, Files, list[bytes]]] = queue.SimpleQueue()
        self._parcels: queue.SimpleQueue[list[bytes] | None] = queue.SimpleQueue()
        self._futures: list[Future[bytes]] = []

    def hand_out(self, tasks: int, files: Files, briefing: list[bytes]) -> list[bytes] | None:
        self._orders.put((tasks, files, briefing))
        return self._parcels.get()

    def attend(self) -> Progress | None:
        if not self._orders.empty():
            tasks, files, briefing = self._orders.get()
            count = min(tasks, self._most_parts)
            for number in range(count):
                self._futures.append(
                    self._executor.submit(
                        do_part, _build(), self._job, self._words, files, briefing, number, count
                    )
                )
        if not self._futures:
            return None
        parcels = [future.result() for future in self._futures if future.done()]
        if len(parcels) < len(self._futures):
            return Progress("waiting for workers", "parts", len(parcels))
        self._futures = []
        self._parcels.put(parcels)
        return None

    def abandon(self) -> None:
        _abandoned.append(self._job)
        self._parcels.put(None)
        for future in self._futures:
            future.cancel()
