"""The page before each part of Daily."""

from wittyvoice.history.analysis.practice import DailyBrief
from wittyvoice.kit.language import tr
from wittyvoice.play.routines import Part
from wittyvoice.ui.wording.history_coach import daily_sentences
from wittyvoice.ui.wording.names import name_of


def daily_page(brief: DailyBrief, part: Part) -> tuple[str, str]:
    """Its title and its text."""
    welcome, weak_spots, benchmark = daily_sentences(brief)
    title, *sentences = {
        Part.REFLEX: (
            tr("Warm-up: Reflex"),
            welcome,
            tr("Start gently: say PING as soon as the cards appear."),
        ),
        Part.FLASH: (tr("Warm-up: Flash"), tr("A whole new table each time. Be right before you are fast.")),
        Part.REST: (tr("Rest"), tr("Rest your voice. Drop your shoulders and have a sip of water.")),
        Part.WEAK_SPOTS: (tr("Weak spots"), tr("More of the calls that you find slow or miss."), weak_spots),
        Part.AGAIN: (tr("Weak spots again"), tr("The same mix. This time, push the pace.")),
        Part.BENCHMARK: (name_of("benchmark"), tr("40 calls at the natural odds."), benchmark),
    }[part]
    return title, " ".join(sentences)
