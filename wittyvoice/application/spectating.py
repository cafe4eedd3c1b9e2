"""What there is to watch: a match between gorillas, and the demo."""

from collections.abc import Iterator
from contextlib import closing, nullcontext
from pathlib import Path

from wittyvoice.application.flags import Flags
from wittyvoice.application.listening import model_folder
from wittyvoice.hearing.stream import StreamHearing
from wittyvoice.kit.clock import clock_s
from wittyvoice.play.demo import Demo
from wittyvoice.play.events import CardDealt, CardShown, Settled
from wittyvoice.play.events_file import EventsFile
from wittyvoice.play.loop import seeded
from wittyvoice.play.options import MatchOptions
from wittyvoice.play.seats import play_out, seats_for
from wittyvoice.rules.match import Match
from wittyvoice.voiceprint.loading import load_recogniser


def auto_match(options: MatchOptions, events: Path | None) -> Iterator[tuple[CardDealt, Settled]]:
    """Plays at once, and gives each card as dealt and as settled."""
    seats = seats_for(options)
    card_rng, gorilla_rng = seeded(options.seed, "cards"), seeded(options.seed, "gorillas")
    match = Match.start([seat.bananas for seat in seats], options.rules, card_rng)
    with closing(EventsFile(events)) if events else nullcontext() as file:
        for dealt, settlement in play_out(match, seats, card_rng, gorilla_rng):
            stack, reshuffled, match = dealt.stack, not match.layout.pile, settlement.after
            assert stack is not None
            deal = CardDealt(dealt.table, stack, (stack,), dealt.question.limit_s, dealt.active, reshuffled)
            settled, now_s = Settled(settlement, dealt.active), clock_s()
            if file:
                file.write(CardShown(deal, now_s), now_s)
                file.write(settled, now_s)
            yield deal, settled


def demo(flags: Flags) -> Demo:
    """Without a profile, because a player's calibration is not for the synthetic voice."""
    return Demo(
        StreamHearing(load_recogniser(model_folder(flags.model or ""), verifier=not flags.no_verifier))
    )
