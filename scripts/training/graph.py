"""Write the Vosk model's vocabulary: which phones may spell each word, and at what cost.

No other word or run of words can spell a clean call, or Vosk could never be sure of one.
kaldifst and vosk hang when imported together, so this runs in a process of its own.
"""

from itertools import product
from pathlib import Path

import kaldifst

from scripts.training.phones import BLANK, HESITATION, NASALS, PLACE, UNITS, Phones

Slot = dict[str, float]  # the units that may stand at one place in a word, with their costs; "" skips it

INITIALS: dict[str, Slot] = {"p": {"P": 0, "B": 0.5}, "t": {"T": 0, "D": 0.5}, "k": {"K": 0, "G": 0.5}}
VOWELS: dict[str, Slot] = {"i": {"I": 0, "EY": 2, "EH": 3}, "o": {"O": 0, "AH": 1.5, "UW": 3, "AW": 3}}
# A near word is the call: the nasal may be another or none, and a "-g" or "-gue" may be released after it.
CODA: list[Slot] = [{"NG": 0, "N": 0.5, "M": 1.5, "": 3}, {"": 0, "G": 1, "K": 2}, {"": 0, "AH": 3, "ER": 3}]
ANY_INITIAL: Slot = {unit: cost for slot in INITIALS.values() for unit, cost in slot.items()}
UNKNOWN_PHONE_COST = 0.7
BLANKS_AFTER_FRAGMENT = 2  # or one long burst would read as "p-ping"

WORDS: dict[str, dict[str, list[Slot]]] = {
    "call": {f"{i}{v}ng": [INITIALS[i], VOWELS[v], *CODA] for i in INITIALS for v in VOWELS},
    "fragment": {"[fragment]": [ANY_INITIAL, {"": 0, "I": 0, "O": 0}]},
    "filler": {"uh": [{HESITATION: 0}]},
    "unknown": {"[unk]": []},
}
MAY_FOLLOW = {  # an utterance starts as if after a call
    "call": ("call", "fragment", "filler", "unknown"),
    "fragment": ("call", "fragment", "filler"),
    "filler": ("call", "fragment", "filler", "unknown"),
    "unknown": ("call", "filler"),
}
FRAGMENTS = {tuple(filter(None, spelling)) for spelling in product(*WORDS["fragment"]["[fragment]"])}


class Lexicon:
    """A transducer from transition ids to words, in CTC's shape: phones repeat, with blanks between."""

    def __init__(self) -> None:
        self.fst = kaldifst.StdVectorFst()
        self.after = {kind: self.fst.add_state() for kind in WORDS}
        self.fst.start = self.after["call"]
        for state in self.after.values():
            self.fst.set_final(state, 0)
        self.arc(self.fst.start, self.fst.start, BLANK)

    def arc(self, source: int, target: int, unit: str = "", cost: float = 0, word: int = 0) -> None:
        transition = 2 * UNITS.index(unit) + 1 if unit else 0
        self.fst.add_arc(source, kaldifst.StdArc(transition, word, cost, target))

    def sounding(self, unit: str, then: int) -> int:
        """A state in which the unit goes on until it gives way to `then`."""
        state: int = self.fst.add_state()
        self.arc(state, state, unit)
        self.arc(state, then)
        return state

    def spell(self, state: int, slots: list[Slot]) -> int:
        for slot in slots:
            target = self.fst.add_state()
            pause = self.sounding(BLANK, target)
            for unit, cost in slot.items():
                self.arc(state, self.sounding(unit, pause) if unit else target, unit, cost)
            state = target
        return state

    def spell_anything_else(self, first: int) -> int:
        """Any phones that are no fragment and hold no call. A state remembers just enough to tell."""
        last: int = self.fst.add_state()
        states: dict[tuple[Phones | None, int], int] = {((), 0): first}
        entries: dict[tuple[int, str], int] = {}
        waiting = list(states)
        for so_far, into_call in waiting:
            for unit in UNITS[1:]:
                if unit == HESITATION or (into_call == 2 and unit in NASALS):
                    continue
                spelt = None if so_far is None or (*so_far, unit) not in FRAGMENTS else (*so_far, unit)
                key = spelt, 1 if unit in PLACE else 2 if into_call and unit in ("I", "O") else 0
                if key not in states:
                    states[key] = state = self.fst.add_state()
                    waiting.append(key)
                    self.arc(state, state, BLANK)
                    if spelt is None:
                        self.arc(state, last)
                if (states[key], unit) not in entries:
                    entries[states[key], unit] = self.sounding(unit, states[key])
                self.arc(states[so_far, into_call], entries[states[key], unit], unit, UNKNOWN_PHONE_COST)
        return last

    def add_word(self, kind: str, number: int, slots: list[Slot]) -> None:
        first = self.fst.add_state()
        for before, kinds in MAY_FOLLOW.items():
            if kind in kinds:
                self.arc(self.after[before], first, word=number)
        last = self.spell(first, slots) if slots else self.spell_anything_else(first)
        for _ in range(BLANKS_AFTER_FRAGMENT if kind == "fragment" else 0):
            state, last = last, self.fst.add_state()
            self.arc(state, last, BLANK)
        self.arc(last, self.after[kind])


def write_graph(folder: Path) -> None:
    graph = folder / "graph"
    graph.mkdir(parents=True, exist_ok=True)
    names = ["<eps>", *(name for words in WORDS.values() for name in words)]
    lexicon, any_sequence = Lexicon(), kaldifst.StdVectorFst()
    for kind, words in WORDS.items():
        for name, slots in words.items():
            lexicon.add_word(kind, names.index(name), slots)
    kaldifst.arcsort(lexicon.fst, sort_type="olabel")
    lexicon.fst.write(str(graph / "HCLr.fst"))
    state = any_sequence.start = any_sequence.add_state()
    any_sequence.set_final(state, 0)
    for number in range(1, len(names)):
        any_sequence.add_arc(state, kaldifst.StdArc(number, number, 2.5, state))
    any_sequence.write(str(graph / "Gr.fst"))
    (graph / "words.txt").write_text("".join(f"{name} {at}\n" for at, name in enumerate(names)), "ascii")
    (graph / "disambig_tid.int").write_text(f"{2 * len(UNITS) + 1}\n", "ascii")
