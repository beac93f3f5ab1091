"""The engine's failures as exceptions."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from . import _native

_ON_KEYWORDS = "help() lists the keywords; a game's own names go in a dict, for set, over or at"


class Location(NamedTuple):
    """A place in a game or in an argument. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    length: int


class Error(Exception):
    """A question that went unanswered. As text, it is what the command line would print."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.location: Location | None = None
        self.moves: list[str] = []
        self._text = f"{message}\nhint: {hint}" if hint else message

    def __str__(self) -> str:
        return self._text


class InputError(Error, ValueError):
    """The game or the question is at fault."""


class LimitError(Error):
    """A limit on time, memory or size was reached without an answer."""


class InternalError(Error):
    """One of the engine's own checks failed."""


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except _native.Failed as failed:
        failure = json.loads(str(failed).replace("--help lists the flags", _ON_KEYWORDS))
        kinds = {"input": InputError, "limit": LimitError, "internal": InternalError}
        error = kinds.get(failure["kind"], Error)(failure["message"], failure["hint"])
        error.location = failure["location"] and Location(**failure["location"])
        error.moves = failure["moves"]
        error._text = failure["text"].removeprefix("error: ").rstrip()
        raise error from None
