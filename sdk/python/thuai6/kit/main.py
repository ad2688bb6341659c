"""Plays one seat of a THUAI6 team: with player1.py to player5.py for ids 0 to 4, or else with AI.py."""

from pathlib import Path

from PyAPI._runner import run

if __name__ == "__main__":
    run(Path(__file__).resolve().parent)
