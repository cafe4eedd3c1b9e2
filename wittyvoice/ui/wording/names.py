"""What the modes, rules, levels and ranks are called. Their keys, which are stored, never change."""

from wittyvoice.kit.language import marked, tr, tr_count
from wittyvoice.play.round_info import Variant

_NAMES = {
    "classic": marked("Classic"),
    "sprint": marked("Sprint"),
    "survival": marked("Survival"),
    "rally": marked("Rally"),
    "steal": marked("Steal"),
    "benchmark": marked("Benchmark"),
    "flash": marked("Flash"),
    "reflex": marked("Reflex"),
    "practice": marked("Practice"),
    "lesson": marked("Lesson"),
    "match": marked("Match"),
    "challenge": marked("Challenge"),
    "sunday": marked("Sunday"),
    "competition": marked("Competition"),
    "ultimate": marked("Ultimate"),
    "beginner": marked("Beginner"),
    "casual": marked("Casual"),
    "strong": marked("Strong"),
    "expert": marked("Expert"),
    "voice": marked("Voice"),
    "keys": marked("Keys"),
    "bushbaby": marked("Bushbaby"),
    "lemur": marked("Lemur"),
    "marmoset": marked("Marmoset"),
    "capuchin": marked("Capuchin"),
    "macaque": marked("Macaque"),
    "gibbon": marked("Gibbon"),
    "chimpanzee": marked("Chimpanzee"),
    "silverback": marked("Silverback"),
    "daily": marked("Daily"),
}


def name_of(key: str) -> str:
    """A mode from a later release keeps its key."""
    return tr(_NAMES[key]) if key in _NAMES else key


def rules_name(rules: str) -> str:
    return tr("{rules} rules", rules=name_of(rules))


def level_word(level: str) -> str:
    """A gorilla's level inside a line, as in "Koko (casual)"."""
    return name_of(level).lower()


def variant_name(variant: Variant) -> str:
    parts = {
        tr_count("{count} card", "{count} cards", variant.cards or 0): variant.cards,
        tr("no ball"): not variant.ball,
        tr("{count} players", count=variant.players): variant.players,
        tr("quick deal"): variant.quick_deal,
        tr("hands-free"): variant.hands_free,
        tr("plain table"): variant.plain_table,
    }
    return ", ".join(part for part, applies in parts.items() if applies)
