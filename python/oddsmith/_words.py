"""Python values as the words of the command line."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ._answer import Answer

# These name parameters, and may be given several times.
_SETTING_FLAGS = {"set", "versus-set", "over", "break-even"}
_REPEATED_FLAGS = {"strategy", "versus", "quantile", "target"}


@dataclass(frozen=True)
class Expr:
    """An expression in the rules language, where a plain string would mean text."""

    text: str


@dataclass(frozen=True)
class Strategy:
    """The script of a strategy for a repeated game."""

    script: str
    name: str = "Mine"


def expression_of(value: Any) -> str:
    if hasattr(value, "tolist"):  # from NumPy or pandas
        value = value.tolist()
    match value:
        case Expr():
            return f"({value.text})"
        case str():
            return json.dumps(value, ensure_ascii=False)
        case float():
            return float.__repr__(value)
        case Mapping():
            pairs = (f"{expression_of(key)}: {expression_of(each)}" for key, each in value.items())
            return f"{{{', '.join(pairs)}}}"
        case tuple():
            return f"({''.join(f'{expression_of(each)},' for each in value)})"
        case set() | frozenset():
            return f"set([{', '.join(sorted(map(expression_of, value)))}])"
        case Iterable() if not isinstance(value, range | bytes):
            return f"[{', '.join(map(expression_of, value))}]"
    if value is None or isinstance(value, int | range | Fraction) or hasattr(value, "as_tuple"):
        return str(value)
    raise TypeError(f"a game has no values of the type {type(value).__name__}")


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


class Wording:
    """Gathers the words of one question, and the texts of any files that exist only in memory."""

    def __init__(self) -> None:
        self.flags: list[str] = []
        self.files: dict[str, bytes] = {}

    def word_for(self, value: Any) -> str:
        if hasattr(value, "_add_to"):
            return str(value._add_to(self))
        if isinstance(value, Strategy):
            return self.add_file(f"{value.name}.strategy", value.script.encode())
        if isinstance(value, Answer):
            return self.add_file(
                "plan.json", value._form("saved", "that answer has no plan").encode()
            )
        if hasattr(value, "columns"):  # a pandas frame
            return self.add_file("frame.csv", value.to_csv(index=False).encode())
        if isinstance(value, os.PathLike):
            return os.fsdecode(value)
        if isinstance(value, Expr):
            return value.text
        if _is_list(value):
            return ", ".join("_" if each is None else self.word_for(each) for each in value)
        return value if isinstance(value, str) else expression_of(value)

    def add_file(self, name: str, text: bytes) -> str:
        while self.files.setdefault(name, text) != text:
            name = f"other/{name}"
        return name

    def add_option(self, keyword: str, value: Any) -> None:
        flag = keyword.removesuffix("_").replace("_", "-")
        if value is True:
            self.flags.append(f"--{flag}")
        elif value is not None and value is not False:
            for word in self._values(flag, value):
                self.flags += [f"--{flag}={word}"] if word else [f"--{flag}", ""]

    def _values(self, flag: str, value: Any) -> list[str]:
        if isinstance(value, Mapping):
            # Where several values are meant, a string can only be an expression for them.
            are_plain = flag in _REPEATED_FLAGS or flag in {"over", "break-even"}
            pairs = [
                f"{name}={each if are_plain and isinstance(each, str) else expression_of(each)}"
                for name, each in value.items()
            ]
            return [", ".join(pairs)] if flag == "at" else pairs
        if flag in _SETTING_FLAGS | _REPEATED_FLAGS and _is_list(value):
            return [self.word_for(each) for each in value]
        return [self.word_for(value)]
