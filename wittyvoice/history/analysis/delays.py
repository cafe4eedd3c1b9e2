"""Keeps and forgets a microphone's delay. It belongs to the computer, so it holds for every player."""

import sqlite3

from wittyvoice.audio.input_device import Delay
from wittyvoice.history.analysis import bests
from wittyvoice.history.storage import delays
from wittyvoice.history.storage.database import reading, writing
from wittyvoice.history.storage.identity import player_names


def microphones() -> dict[str, Delay | None]:
    with reading() as connection:
        return delays.known_microphones(connection)


def keep_delay(device: str, delay: Delay) -> None:
    with writing() as connection:
        delays.put_delay(connection, device, delay)
        work_out_everyone(connection)


def forget_delay(device: str) -> None:
    with writing() as connection:
        delays.drop_delay(connection, device)
        work_out_everyone(connection)


def note_offer(device: str) -> None:
    with writing() as connection:
        delays.note_offer(connection, device)


def work_out_everyone(connection: sqlite3.Connection) -> None:
    """A delay joins or parts series, and averages roll through a series."""
    for player in player_names(connection):
        bests.work_out_again(connection, player)
