"""Game time for a bot that was written for real time. Every way in which a bot can wait ends in a frame passing."""

from __future__ import annotations

import queue  # noqa: F401  (like threading, it must bind the real clock before that is replaced)
import threading
import time

from PyAPI._link import Link
from PyAPI.constants import Constants

_FRAME = Constants.frameDuration
# time.time() in frame 0. It is fixed, so that a match can repeat.
_EPOCH_MILLIS = 1_700_000_000_000
# A bot that calls the interface or the clock this often, or for this long, in one frame is waiting for the next.
_CALLS_A_FRAME = 2000
_CPU_SECONDS_A_FRAME = 0.5


class Clock:
    """The bot's own time, in ms. Commands start on a frame, so a sleep may leave it just behind the newest one."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._thread = threading.get_ident()
        self._real_sleep = time.sleep
        self._now = 0.0
        # Time slept before the first reply, when there are no frames to wait for.
        self._head_start = 0.0
        # True if the newest frame came sooner than the bot would have had it in real time.
        self.early = False
        # The CPU seconds and the time at the bot's first look at the clock since it last waited.
        self._first_reading: tuple[float, float] | None = None
        self._begin_frame()

    def install(self) -> None:
        """Replace the time module's sleep and clocks, before the bot imports them."""
        replacements = {
            "sleep": self.sleep,
            "time": lambda: (_EPOCH_MILLIS + self.read()) / 1000,
            "time_ns": lambda: _EPOCH_MILLIS * 1_000_000 + round(self.read() * 1e6),
            "monotonic": lambda: self.read() / 1000,
            "monotonic_ns": lambda: round(self.read() * 1e6),
            "perf_counter": lambda: self.read() / 1000,
            "perf_counter_ns": lambda: round(self.read() * 1e6),
        }
        for name, function in replacements.items():
            setattr(time, name, function)

    def next_frame(self) -> None:
        self._exchange()
        self.catch_up()

    def catch_up(self) -> None:
        """Move on to the time of the newest frame."""
        self._now = max(self._now, self._link.newest.time)
        self._first_reading = None
        self.early = False

    def await_results(self) -> None:
        self.next_frame()
        self.early = True

    def sleep(self, seconds: float) -> None:
        if threading.get_ident() != self._thread:
            self._real_sleep(seconds)
            return
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        millis = round(seconds * 1000, 6)
        if self._link.newest.frame == 0:
            self._head_start += millis
            return
        if millis == 0:
            self.poll()
            return
        if self._link.pending:
            # Count from when the commands start, so that Move(t) is over after a sleep of t.
            self._exchange()
            wake = self._link.newest.time - _FRAME + millis
        else:
            wake = self._now + millis
        # Readings of the clock creep by microseconds, which must not cost a frame.
        while self._link.newest.time < int(wake):
            self._exchange()
        self._now = max(self._now, wake)
        self._first_reading = None
        self.early = self._link.newest.time > wake

    def read(self) -> float:
        """A frame's first reading is exact. Later ones add the whole ms of CPU since, so that a time budget holds."""
        if threading.get_ident() == self._thread:
            cpu = time.process_time()
            if self._first_reading is None:
                self._first_reading = (cpu, self._now)
            else:
                first_cpu, first = self._first_reading
                self._now = max(self._now + _FRAME / _CALLS_A_FRAME, first + int((cpu - first_cpu) * 1000))
            newest = self._link.newest
            if newest.frame > 0 and self._now >= newest.time + _FRAME:
                self._exchange()
        return self._head_start + self._now

    def poll(self) -> None:
        """Count a call that a bot might repeat until the game moves on."""
        self._calls += 1
        spinning = self._calls > _CALLS_A_FRAME or time.process_time() - self._frame_cpu > _CPU_SECONDS_A_FRAME
        if spinning and threading.get_ident() == self._thread:
            self.next_frame()

    def _exchange(self) -> None:
        if self._link.newest.frame == 0:
            self._head_start, self._now = self._head_start + self._now, 0.0
        self._link.exchange()
        self._now = max(self._now, self._link.newest.time - _FRAME)
        self.early = False
        self._begin_frame()

    def _begin_frame(self) -> None:
        self._calls = 0
        self._frame_cpu = time.process_time()
        self._first_reading = None
