"""The eight commands of the rules. Each stays in force until another replaces it."""

import math

from .frames import Rabbit
from .geometry import angle_between

MIN_TURN = 0.01
MAX_TURN = 0.1


class Command:
    """A command, ready to send."""

    __slots__ = ("json",)

    def __init__(self, json: str) -> None:
        self.json = json

    def __repr__(self) -> str:
        return self.json


def _plain(kind: str) -> Command:
    return Command(f'{{"commandType":"{kind}"}}')


def _with_data(kind: str, value: float) -> Command:
    # Raising here shows the line at fault; the judger could only say that the reply was illegal.
    if not math.isfinite(value):
        raise ValueError(f"{kind} needs a finite number, not {value}")
    return Command(f'{{"commandType":"{kind}","data":{float(value)}}}')


_GO_FORWARD, _GO_BACK, _STEER_BACK, _STOP, _NOOP = map(_plain, ("goForward", "goBack", "steerBack", "stop", "noop"))


def go_forward() -> Command:
    """Drive forward at 5 px a frame."""
    return _GO_FORWARD


def go_back() -> Command:
    """Reverse at 5 px a frame."""
    return _GO_BACK


def turn_left(rate: float = 0.05) -> Command:
    """Turn while driving, by 0.01 to 0.1 radians a frame. Going forward, the angle falls."""
    return _with_data("turnLeft", rate)


def turn_right(rate: float = 0.05) -> Command:
    """Turn while driving, by 0.01 to 0.1 radians a frame. Going forward, the angle grows."""
    return _with_data("turnRight", rate)


def steer_back() -> Command:
    """Stop turning."""
    return _STEER_BACK


def stop() -> Command:
    """Stop driving and turning."""
    return _STOP


def set_attack_value(energy: float) -> Command:
    """Stake this much energy, 0 to 1000, on each collision. The higher stake wins a carrot."""
    return _with_data("setAttackValue", energy)


def noop() -> Command:
    """Change nothing."""
    return _NOOP


def steer_towards(me: Rabbit, heading: float) -> Command:
    """The turn that brings a rabbit that drives forward to a heading soonest."""
    turn = angle_between(me.angle, heading)
    if abs(turn) < MIN_TURN:
        return _STEER_BACK
    return turn_right(min(turn, MAX_TURN)) if turn > 0 else turn_left(min(-turn, MAX_TURN))
