"""Loads the file that plays this seat, and calls it until the half ends."""

from __future__ import annotations

import importlib.util
import random
import sys
from concurrent.futures import Future
from pathlib import Path
from types import ModuleType

import PyAPI
from PyAPI._clock import Clock
from PyAPI._link import Link
from PyAPI._seat import Seat
from PyAPI._world import TRICKER_ID
from PyAPI.Interface import IStudentAPI, ITrickerAPI
from PyAPI.structures import StudentType, TrickerType


def run(folder: Path) -> None:
    link = Link()
    player_id = link.setup.id
    clock = Clock(link)
    clock.install()
    random.seed(player_id)
    bot = _load(folder, player_id)
    if "numpy" in sys.modules:
        importlib.import_module("numpy.random").seed(player_id)

    chosen = _chosen_class(bot, player_id)
    if chosen.value != 0:
        link.queue("chooseClass", {"class": chosen.name}, Future())
    seat = Seat(link, clock, bot.Setting.asynchronous())
    ai = bot.AI(player_id)
    play, api = (ai.TrickerPlay, ITrickerAPI(seat)) if player_id == TRICKER_ID else (ai.StudentPlay, IStudentAPI(seat))
    while True:
        seat.next_turn()
        play(api)


def _load(folder: Path, player_id: int) -> ModuleType:
    own = f"player{player_id + 1}.py"
    path = folder / own if (folder / own).exists() else folder / "AI.py"
    spec = importlib.util.spec_from_file_location("PyAPI.AI", path)
    if not path.exists() or spec is None or spec.loader is None:
        raise FileNotFoundError(f"the team has neither {own} nor AI.py")
    bot = sys.modules[spec.name] = PyAPI.__dict__["AI"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(bot)
    for name in ("Setting", "AI"):
        if not hasattr(bot, name):
            raise ImportError(f"{path.name} defines no class {name}")
    return bot


def _chosen_class(bot: ModuleType, player_id: int) -> StudentType | TrickerType:
    tricker = bot.Setting.trickerType()
    if player_id == TRICKER_ID:
        if not isinstance(tricker, TrickerType):
            raise TypeError("Setting.trickerType() must return a TrickerType")
        return tricker
    students = bot.Setting.studentType()
    student = students[player_id] if player_id < len(students) else None
    if not isinstance(student, StudentType):
        raise TypeError("Setting.studentType() must return a list of four StudentType")
    return student
