from collections.abc import Callable

version: str
layout: tuple[int, int, bool]

class Failed(Exception): ...

class Control:
    def stop(self) -> None: ...
    def progress(self) -> tuple[str, str, int]: ...

class Session:
    def __init__(
        self, words: list[bytes], files: dict[bytes, bytes], control: Control, /
    ) -> None: ...
    def after(self, seed: int, picks: list[int], /) -> str: ...

def ask(
    words: list[bytes],
    files: dict[bytes, bytes],
    control: Control,
    hand_out: Callable[[int, dict[bytes, bytes], list[bytes]], list[bytes] | None] | None,
) -> dict[str, bytes]: ...
def ask_part(
    words: list[bytes],
    files: dict[bytes, bytes],
    briefing: list[bytes],
    control: Control,
    number: int,
    count: int,
    /,
) -> bytes: ...
def read_game(name: bytes, /) -> bytes: ...
