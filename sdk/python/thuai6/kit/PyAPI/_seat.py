"""The contest's calling model: which frame a query sees, and when a turn starts."""

from __future__ import annotations

import sys
from concurrent.futures import Future
from typing import TYPE_CHECKING, Callable

from PyAPI._clock import Clock
from PyAPI._link import Link
from PyAPI._world import Json, Snapshot

if TYPE_CHECKING:
    _Future = Future[bool]
else:
    _Future = Future  # Python 3.8 cannot subscript it.


class Outcome(_Future):
    """The result of a command. It comes with the next frame, so asking for it sooner lets that frame pass."""

    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self._clock = clock

    def done(self) -> bool:
        if not super().done():
            self._clock.await_results()
        return True

    def result(self, timeout: float | None = None) -> bool:
        self.done()
        return super().result()

    def exception(self, timeout: float | None = None) -> BaseException | None:
        self.done()
        return super().exception()

    def cancel(self) -> bool:
        return False


class Seat:
    def __init__(self, link: Link, clock: Clock, asynchronous: bool) -> None:
        self.link = link
        self._clock = clock
        self._asynchronous = asynchronous
        self._frozen = link.newest
        self._waited_in = 0
        self._reported: set[str] = set()

    def look(self) -> Snapshot:
        """The frame that a query answers from."""
        self._clock.poll()
        return self.link.newest if self._asynchronous else self._frozen

    def next_turn(self) -> None:
        """Move on to a frame that is new to the bot and shows the effects of all its commands."""
        arrived = self._clock.early if self._asynchronous else self._frozen is not self.link.newest
        if arrived and not self.link.pending:
            self._clock.catch_up()
        else:
            self._clock.next_frame()
        self._frozen = self.link.newest

    def wait(self) -> None:
        # An asynchronous Wait returns at once, unless the bot is looping on it.
        if not self._asynchronous:
            self.next_turn()
        elif self._waited_in == self.link.newest.frame:
            self._clock.next_frame()
        self._waited_in = self.link.newest.frame

    def command(self, kind: str, arguments: Callable[[], Json | None] = dict) -> Future[bool]:
        """Send a command. Arguments of None refuse it, and an error in them is raised by the Future."""
        self._clock.poll()
        outcome = Outcome(self._clock)
        try:
            data = arguments()
        except (TypeError, ValueError, OverflowError) as error:
            outcome.set_exception(error)
            if kind not in self._reported:
                self._reported.add(kind)
                print(f"PyAPI: a {kind} command was not sent: {error}", file=sys.stderr)
            return outcome
        if data is None:
            outcome.set_result(False)
        else:
            self.link.queue(kind, data, outcome)
        return outcome
