"""Writes cards and verdicts as JSON lines while they happen, for scripts that follow a game."""

import json
from contextlib import suppress
from pathlib import Path

from wittyvoice.kit.clock import as_monotonic
from wittyvoice.kit.home import FileError
from wittyvoice.kit.language import system_reason, tr
from wittyvoice.kit.outputs import check_output
from wittyvoice.play.events import Appealed, CardShown, Event, Judged, LetPass, Settled, TakenBack
from wittyvoice.rules.verdicts import Ruling, Verdict


class EventsFile:
    def __init__(self, path: Path) -> None:
        check_output(path)
        self._path = path
        try:
            self._file = path.open("w", encoding="utf-8", newline="\n")
        except OSError as error:
            raise self._error(error) from error

    def write(self, event: Event, now_s: float) -> None:
        match event:
            case CardShown(deal, at_s):
                live = [card.code for card in deal.table.live]
                race = {} if deal.race is None else {"bananas": deal.race}
                self._line("card", at_s, deal.seat, live=live, ball_card=deal.ball_card, **race)
            case Judged(seat=None):
                self._verdict(event.turn.ruling, event.at_s, None)
            case LetPass():
                self._verdict(Ruling(Verdict.CORRECT), now_s, None)
            case Settled():
                for attempt in event.settlement.counted:
                    self._verdict(attempt.ruling, now_s, attempt.seat)
            case Appealed(judged):
                self._line("appeal", now_s, judged.seat)
            case TakenBack(judged):
                self._line("taken-back", now_s, judged.seat, verdict=judged.turn.ruling.verdict)

    def close(self) -> None:
        with suppress(OSError):  # only a line that has already failed can be left to flush
            self._file.close()

    def _verdict(self, ruling: Ruling, at_s: float, seat: int | None) -> None:
        self._line(
            "verdict", at_s, seat, verdict=ruling.verdict, heard=ruling.heard, reaction_ms=ruling.reaction_ms
        )

    def _line(self, name: str, at_s: float, seat: int | None, **fields: object) -> None:
        at_s = as_monotonic(at_s)
        line = {"event": name, "t": round(at_s, 4), **fields, **({} if seat is None else {"seat": seat})}
        try:
            print(json.dumps(line), file=self._file, flush=True)
        except OSError as error:
            raise self._error(error) from error

    def _error(self, error: OSError) -> FileError:
        return FileError(
            tr("cannot write events to {path!r}: {reason}", path=str(self._path), reason=system_reason(error))
        )
