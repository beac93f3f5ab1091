"""Pursuit games."""

from typing import Literal, Unpack

from ._answer import Answer
from ._options import Number, Numbers, Tables
from ._question import answer_to


class Chase(Tables, total=False):
    arena: Literal["disc", "square"]
    speed: Number
    pursuer_speed: Number
    from_: Numbers
    lion_at: Numbers
    porters: int
    porters_at: Numbers
    heading: Number
    lengths: Numbers
    inward: Number
    side: Literal["inner", "outer"]
    steps: int
    until: Number


def chase(runner: str, pursuer: str, /, **options: Unpack[Chase]) -> Answer:
    """Runs the lion and the man, or the undergraduate and the porters."""
    return answer_to("chase", (runner, pursuer), options)
