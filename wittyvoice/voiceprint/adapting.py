"""Bring a profile's saved calls to bear on a recogniser: at the start, after play, and in a calibration."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from wittyvoice.hearing.adaptation import Adaptation
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.kit.language import tr
from wittyvoice.voiceprint import cache, files, store
from wittyvoice.voiceprint.fitting import FEWEST_TAKES, MOST_TAKES, are_enough, best_fit
from wittyvoice.voiceprint.takes import CalibrationError, HeardTake, Source, Take, missing_sounds
from wittyvoice.voiceprint.tally import Tally


@dataclass(frozen=True)
class CalibrationResult:
    before: Tally  # with the fit in use until now
    fitted: Tally  # with the new fit, on words that were left out of it

    @property
    def kept(self) -> bool:
        return self.fitted.beats(self.before)

    @property
    def after(self) -> Tally:
        return self.fitted if self.kept else self.before


def calibrate(recogniser: Recogniser, takes: Sequence[Take], profile: str | None) -> CalibrationResult:
    """Saves the takes and adapts the recogniser, if their fit is a gain."""
    if not FEWEST_TAKES <= len(takes) <= MOST_TAKES:
        raise CalibrationError(
            tr(
                "calibration takes {fewest_takes} to {most_takes} calls, and got {count}",
                fewest_takes=FEWEST_TAKES,
                most_takes=MOST_TAKES,
                count=len(takes),
            )
        )
    if missing := missing_sounds(take.words for take in takes):
        raise CalibrationError(
            tr("calibration needs calls with {missing} too; add some", missing=", ".join(missing))
        )
    heard = [HeardTake.of(take, recogniser) for take in takes]
    fit = best_fit(heard)
    result = CalibrationResult(Tally.of(heard, recogniser.adaptation), fit.tally)
    if result.kept:
        store.save_takes(profile, takes)
        recogniser.adaptation = fit.adaptation
        cache.save_fit(profile, cache.fit_key(recogniser, takes), fit.adaptation)
    return result


def apply_saved(recogniser: Recogniser, profile: str | None) -> None:
    """Adapt to the profile's saved calls. Trouble with them becomes a notice, and play goes on."""
    recogniser.adaptation = None
    try:
        calibration = store.load_takes(profile)
        key = cache.fit_key(recogniser, calibration)
        with suppress(LookupError):
            recogniser.adaptation = cache.load_fit(profile, key)
            return
        # The models have changed. The player is waiting, so the calls from play are left to `refit`.
        prompted = calibration or _prompted(store.load_learnt(profile))
    except CalibrationError as error:
        recogniser.notice = tr("Hearing without calibration: {error}", error=error)
        return
    if are_enough(prompted):
        recogniser.adaptation = best_fit([HeardTake.of(take, recogniser) for take in prompted]).adaptation
        cache.save_fit(profile, key, recogniser.adaptation)


def refit(
    profile: str | None, load: Callable[[], Recogniser], pause: Callable[[], object] = lambda: None
) -> Adaptation | None:
    """The best fit to all that is saved, which the next start will find too. Raises CalibrationError.

    A calibration outranks the Climb: its words are then the only ones that count as prompted.
    """
    calibration, learnt = store.load_takes(profile), store.load_learnt(profile)
    prompted = calibration or _prompted(learnt)
    if not are_enough(prompted):
        return None
    played = [take for take in learnt if calibration or take.source is not Source.PROMPTED]
    pause()
    recogniser = load()
    hearing_key = cache.hearing_key(recogniser)
    known, heard = cache.load_heard(profile, hearing_key), {}
    for take in (*prompted, *played):
        pause()
        heard[take.fingerprint] = known.get(take.fingerprint) or HeardTake.of(take, recogniser)

    def labelled(takes: Sequence[Take]) -> list[HeardTake]:
        return [replace(heard[take.fingerprint], words=take.words) for take in takes]

    fit = best_fit(labelled(prompted), labelled(played), pause)
    pause()
    if not files.has_calls(profile):
        return None  # they were forgotten meanwhile
    cache.save_heard(profile, hearing_key, heard)
    cache.save_fit(profile, cache.fit_key(recogniser, calibration), fit.adaptation)
    return fit.adaptation


def _prompted(takes: Sequence[Take]) -> list[Take]:
    return [take for take in takes if take.source is Source.PROMPTED]
