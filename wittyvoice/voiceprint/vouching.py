"""Which calls from play may be learnt. Their label is only what the card asked, and players make mistakes.

To the recognisers, a KING in an odd accent and a PING said by mistake can look alike. The prompted words
tell them apart: the first sounds like the player's own KING, and the second like their own PING.
"""

import numpy as np

from wittyvoice.hearing.adaptation import Adaptation
from wittyvoice.hearing.models.tdnn import log_softmax
from wittyvoice.rules.utterance import CALL_WORDS
from wittyvoice.voiceprint.takes import HeardTake

# The lead in likeness that a sound needs when the recognisers rule it out, and when they are sure of it.
_LEAD_IF_RULED_OUT, _LEAD_IF_SURE = 0.2, -0.2


def is_vouched_for(take: HeardTake, prompted: Adaptation) -> bool:
    """Whether each initial and vowel of the take is the player's way of saying what its label says."""
    chances = np.exp(log_softmax(take.scores))
    calls = {
        r: float(c) for r, c in zip(take.readings, chances, strict=True) if set(r) <= set(CALL_WORDS) and r
    }
    as_long = {call: chance for call, chance in calls.items() if len(call) == len(take.words)}
    is_a_call, is_as_long = sum(calls.values()), sum(as_long.values())
    if is_as_long <= is_a_call / 2 or (is_as_long < 0.5 and not prompted.is_familiar(take.embeddings)):
        return False  # half a double, a stumble, or talk
    likeness = prompted.likeness(take.labelled_embeddings)
    for at, word in enumerate(take.words):
        for part in (0, 1):
            rivals = [other[part] != word[part] for other in CALL_WORDS]
            lead = likeness[at, part, CALL_WORDS.index(word)] - likeness[at, part, rivals].max()
            belief = sum(c for call, c in as_long.items() if call[at][part] == word[part]) / is_as_long
            if lead < np.interp(belief, (0, 1), (_LEAD_IF_RULED_OUT, _LEAD_IF_SURE)):
                return False
    return True
