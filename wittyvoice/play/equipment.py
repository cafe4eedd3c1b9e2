"""What a turn loop takes from outside."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime

from wittyvoice.audio.input_device import InputDevice
from wittyvoice.hearing.listener import Listener
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.kit.clock import clock_s
from wittyvoice.play.events import Event
from wittyvoice.play.mishearings import Mishearings
from wittyvoice.play.recorder import Recorder
from wittyvoice.play.round_info import DisplayKind, Input, Mode, RoundInfo, Scoring, Variant
from wittyvoice.rules.calls import Rules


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

    def round_info(
        self,
        mode: Mode,
        rules: Rules,
        scoring: Scoring,
        variant: Variant,
        seed: int | None,
        device: InputDevice,
    ) -> RoundInfo:
        """Of a round that starts now."""
        return RoundInfo(
            mode,
            rules,
            Input.KEYS if self.listener is None else Input.VOICE,
            self.display,
            device.name,
            datetime.now().astimezone(),
            scoring,
            replace(variant, plain_table=self.plain_table),
            seed,
            device.delay_subtracted,
            device.delay,
        )
