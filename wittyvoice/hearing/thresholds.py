"""The numbers by which hearing cuts a stream into utterances."""

from dataclasses import dataclass

# The recognisers were trained with these, and stored calls were cut by them, so they are not for tuning.
LEAD_S, TAIL_S = 0.12, 0.10  # of sound around a voice
LONGEST_CALL_S = 2.8


@dataclass(frozen=True)
class Thresholds:
    """Hand `StreamHearing` or `hear_recording` another value to try it: `Thresholds(firm_voice=0.9)`.

    A frame is 10 ms, and a field without a unit is a chance.
    """

    # When the voice detector is asked
    warm_up_s: float = 0.6  # with less sound, it cannot tell the room from a voice
    rise_db: float = 5.0  # over the floor, for it to be asked at all
    ask_every_s: float = 0.05  # while something sounds
    ask_ahead_s: float = 0.03  # from this long before a result is due, it is asked at every step
    context_s: float = 0.7  # of the room that it is given before a voice
    look_back_s: float = 0.5  # in which a new voice may have begun
    unsettled_s: float = 0.2  # it may yet change its mind about this much

    # What its chances mean
    flicker_frames: int = 3  # a shorter voice or gap is none
    firm_voice: float = 0.95  # under this it may be a cough or a knock
    firm_call: float = 0.85
    lasting_call: float = 0.4  # or this much on average, for the length of a word
    firm_frames: int = 6  # fewer make no syllable
    stirring: float = 0.15  # in the very last frames: a word may be starting
    cut_off: float = 0.8  # a gate that opens just in time sounds half cut, and must still play
    cut_off_frames: int = 8
    whisper: float = 0.15  # a low bar, as taking a breath for a whisper costs only a void card
    whisper_frames: int = 10
    burst_rise_db: float = 6.0  # from a stop's closure or consonant to its vowel
    stutter_frames: int = 15  # the "p" of "p-ping" is as faint as far talk, but shorter than this
    shortest_word_s: float = 0.2  # an earlier silence lies within the word

    # When an utterance ends
    consonant_s: float = 0.1  # added to the wait while a second word may be starting
    settled: float = 0.85  # of a double, or a call and a remark, for nothing more to be waited for
    remark_s: float = 0.5  # enough of what follows a call to tell a second call word from a remark
    unbroken_call_s: float = 1.3  # by when an unbroken voice has more than a call in it
    longest_utterance_s: float = 4.0
    fading_s: float = 0.1  # after an utterance, in which no new one starts

    # What it is taken for
    sure_filler: float = 0.97  # for the recognisers to overrule a detector that only half believes in a voice
    shortest_call_s: float = 0.12
    longest_faint_call_s: float = 1.2  # longer speech from the room is not even recognised
    same_span_s: float = 0.035  # a voice whose ends have moved less is not recognised again
    shortest_lead_in_s: float = 0.08  # less between a voice's onset and its call's is the detector's error
    longest_consonant_s: float = 0.2  # an aspirated stop seldom takes over 0.15
    hiss_s: float = 0.3  # one held this long is a hiss; in between, less and less of it counts
    held_consonant_s: float = 0.05  # of such a hiss, what is counted as the call's
    voiced: float = 0.2  # the periodicity from which a frame is the vowel's
    vowel_within_db: float = 4.0  # of the word's loudest: it is the vowel's too, where noise hides the pitch
    stands_out_db: float = 8.0  # the least by which an "uh" is louder than what comes before and after it
    echo_s: float = 0.2  # by when a room has fallen that far
    onset_error_s: float = 0.02
    silent_share: float = 0.002  # of an utterance's peak: the first sound after digital silence


USUAL = Thresholds()
