"""What a turn loop takes from outside."""

from collections.abc import Callable
from dataclasses import dataclass, field

from wittyvoice.hearing.listener import Listener
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.kit.clock import clock_s
from wittyvoice.play.events import Event
from wittyvoice.play.mishearings import Mishearings
from wittyvoice.play.recorder import Recorder
from wittyvoice.play.round_info import DisplayKind


@dataclass(frozen=True)
class Equipment:
    listener: Listener | None = None  # without one, the answers come from the keyboard
    clock: Callable[[], float] = clock_s
    display: DisplayKind = DisplayKind.TEXT
    recorder: Recorder | None = None
    observer: Callable[[Event], None] | None = None  # sees every event as it happens
    mishearings: Mishearings = field(default_factory=Mishearings)
    plain_table: bool = False  # the view marks neither the new card nor the Ball's stack
    hands_free: bool = False  # only a drill by voice takes this up
    wait: SecondWordWait | None = None  # the listener's, which a slow double lengthens
