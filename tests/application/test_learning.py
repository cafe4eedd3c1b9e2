"""Simulated rounds: the synthetic player's voice through the real hearing, referee, turn loop and learner."""

from contextlib import closing
from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from tests.support.speaking import faster, recording, whispered
from tests.support.stage import Stage
from wittyvoice.application.calibrating import fit_and_adopt, undo_calibration
from wittyvoice.application.flags import Flags
from wittyvoice.application.learning import Learning, consent_of, record_consent
from wittyvoice.application.listening import recogniser_for
from wittyvoice.application.player import Player
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.hearing.recording import utterances_in
from wittyvoice.play.climb import STAGES, start_stage
from wittyvoice.play.drill import Drill
from wittyvoice.play.equipment import Equipment
from wittyvoice.play.events import CardDealt, Finished, Judged, TakenBack
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import preset_for
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.utterance import CALL_WORDS, Token
from wittyvoice.rules.verdicts import Void
from wittyvoice.voiceprint import files, store
from wittyvoice.voiceprint.takes import Source, Take

# An accent that the models are sure to mishear: its T sounds like our K, and its K like our T.
ODD = str.maketrans("tk", "kt")


class Studio(Stage):
    def __init__(self):
        super().__init__()
        self.warnings = []
        self.player = Player(Flags(no_verifier=True, keys=False), self.warnings.append)
        self.recogniser = recogniser_for(self.player)
        self.learning = Learning(self.player, self)
        self._takes = count()

    def close(self):
        self.learning.close()

    def voice(self, call):
        """No two takes are the same."""
        take = next(self._takes)
        return recording(0.6, faster(call, 0.94 + 0.02 * (take % 7)), 0.6, seed=take)

    def hear(self, call):
        return utterances_in(self.voice(call), self.recogniser)[0].heard

    def audio_between(self, start_s, end_s):
        return self._sound[round((start_s - self.card_s) * RATE_HZ) : round((end_s - self.card_s) * RATE_HZ)]

    def begin(self, preset):
        equipment = replace(self.equipment(), observer=lambda event: self.learning.follow(event, self))
        self.game = Drill(preset, equipment, seed=1)

    def call_out(self, says=str):
        """Answers the next card with what `says` makes of the right call."""
        self.until(CardDealt)
        return self.call_now(says)

    def call_now(self, says=str):
        self._sound = self.voice(says(self.right_call))
        self._coming += [u.shifted(self.card_s) for u in utterances_in(self._sound, self.recogniser)]
        return self.until(Judged).turn.ruling

    def call_in_doubt(self, *readings):
        """Answers the next card with a sound that hearing takes for each of these readings alike."""
        self.until(CardDealt)
        self._sound = self.voice("ping")
        chances = tuple((tuple(map(Token, each.split())), 1 / len(readings)) for each in readings)
        self.say(readings[0], sure=False, chances=chances)
        return self.until(Judged).turn.ruling

    def play_a_void_card(self):
        self.begin(preset_for(DrillOptions(Mode.REFLEX)))
        assert self.call_in_doubt(*CALL_WORDS).void is Void.DOUBT
        self.end()

    def end(self):
        self.game.stop()
        self.until(Finished)
        self.learning.wait()

    def practise(self, focus, cards, says=str, appealing=False):
        self.begin(preset_for(DrillOptions(Mode.PRACTICE, cards=99, ball=False, focus=focus)))
        rulings = []
        for _ in range(cards):
            rulings.append(self.call_out(says))
            if appealing:
                self.game.appeal()
        self.end()
        return rulings

    def climb(self, says):
        """The stages that show calls, each up to its first card without one."""
        for stage in STAGES:
            if stage.script and stage.script.shown:
                self.begin(preset_of(stage))
                for _ in range(len(stage.script.shown) + 1):
                    self.call_out(says)
                self.end()


@pytest.fixture
def studio():
    with closing(Studio()) as studio:
        yield studio


def preset_of(stage):
    return start_stage(stage, Equipment()).preset


def in_odd_accent(call):
    return call.translate(ODD)


def learnt_sources():
    return [take.source for take in store.load_learnt(None)]


def calibrate_odd_accent(studio):
    takes = [
        Take((word,), recording(0.12, faster(in_odd_accent(word), speed), 0.14))
        for speed in (0.95, 1.05)
        for word in CALL_WORDS
    ]
    assert fit_and_adopt(studio.player, takes).kept
    studio.recogniser = recogniser_for(studio.player)


def test_the_first_stages_teach_an_accent_which_holds_at_once_and_at_the_next_start(studio):
    record_consent(studio.player, True)
    studio.climb(in_odd_accent)
    assert learnt_sources().count(Source.PROMPTED) == 20
    assert all(ruling.correct for ruling in studio.practise("ting,king,tong,kong", 6, in_odd_accent))
    studio.recogniser = recogniser_for(studio.player)
    assert studio.hear("king") == "ting"
    assert studio.warnings == []


def test_a_habitual_mistake_is_not_learnt_even_if_each_one_is_appealed(studio):
    def forgetting_the_k_rule(call):
        return in_odd_accent(call.replace("k", "p"))

    record_consent(studio.player, True)
    calibrate_odd_accent(studio)
    studio.practise("king,kong", 20, forgetting_the_k_rule, appealing=True)
    assert learnt_sources().count(Source.APPEALED) >= 8
    assert sum(word[0] == "k" for word in studio.recogniser.adaptation.words) == 4
    assert [studio.hear(call) for call in ("ping", "pong", "ting")] == ["ping", "pong", "king"]


def test_a_fault_is_not_kept_and_nothing_is_written_before_the_round_is_over(studio, scratch_home):
    record_consent(studio.player, True)
    studio.begin(preset_for(DrillOptions(Mode.REFLEX)))
    assert studio.call_out().correct and studio.call_out(lambda _: "tong").fault
    assert studio.call_in_doubt(*CALL_WORDS).void
    studio.learning.wait()
    assert learnt_sources() == []
    studio.end()
    assert learnt_sources() == [Source.ACCEPTED, Source.VOID]
    assert studio.recogniser.adaptation is None  # there are no prompted words to try a fit on


def test_a_call_that_is_taken_back_is_not_kept(studio):
    record_consent(studio.player, True)
    studio.begin(preset_for(DrillOptions(Mode.REFLEX)))
    assert studio.call_out().correct and studio.call_out().correct
    studio.say("pong", 0.1, level_db=-20)
    studio.until(TakenBack)
    studio.end()
    assert learnt_sources() == [Source.ACCEPTED]


@pytest.mark.parametrize("preset", [preset_for(DrillOptions(Mode.REFLEX)), preset_of(STAGES[0])])
def test_talk_during_a_void_card_is_not_kept(studio, preset):
    record_consent(studio.player, True)
    studio.begin(preset)
    assert studio.call_out(lambda _: "hello").void
    assert studio.call_in_doubt("other", *CALL_WORDS).void is Void.DOUBT
    assert studio.call_in_doubt("ping", "other", "filler").void
    studio.end()
    assert learnt_sources() == []


def test_a_call_that_runs_into_talk_is_not_kept_though_it_is_right_or_appealed(studio):
    record_consent(studio.player, True)
    studio.begin(preset_for(DrillOptions(Mode.REFLEX)))
    for is_right in (True, False):
        studio.until(CardDealt)
        studio._sound = studio.voice("ping")
        studio.say(f"{studio.right_call if is_right else studio.wrong_call} other")
        assert studio.until(Judged).turn.ruling.correct is is_right
    studio.game.appeal()
    studio.end()
    assert learnt_sources() == []


def test_a_card_that_is_void_for_another_cause_than_hearing_is_not_kept(studio):
    record_consent(studio.player, True)
    studio.begin(preset_for(DrillOptions(Mode.REFLEX)))
    studio.until(CardDealt)
    studio._sound = studio.voice("ping")
    studio.say("ping", after_s=0.05, length_s=0.9)
    assert studio.until(Judged).turn.ruling.void is Void.FALSE_START
    studio.end()
    assert learnt_sources() == []


@pytest.mark.parametrize("given", [True, False])
def test_the_question_comes_once_when_there_is_something_to_learn(studio, scratch_home, given):
    studio.practise("singles", 1)
    assert not studio.learning.has_question
    studio.play_a_void_card()
    assert studio.learning.has_question and not files.is_known(None)
    studio.learning.answer(given)
    studio.learning.wait()
    assert len(learnt_sources()) == 2 * given
    studio.learning = Learning(studio.player, studio)
    studio.play_a_void_card()
    assert not studio.learning.has_question
    assert len(learnt_sources()) == 3 * given


def test_consent_is_each_profiles_own_and_goes_with_their_voice(studio):
    record_consent(studio.player, True)
    assert consent_of(Player(Flags("Guest"))) is None
    files.forget(None)
    assert consent_of(studio.player) is None


def test_a_calibration_can_still_be_undone_after_a_learnt_appeal(studio):
    record_consent(studio.player, True)
    calibrate_odd_accent(studio)
    studio.practise("singles", 1, lambda call: "pong" if call == "ping" else "ping", appealing=True)
    assert learnt_sources() == [Source.APPEALED] and studio.hear("king") == "ting"
    undo_calibration(studio.player)
    studio.recogniser = recogniser_for(studio.player)
    assert studio.hear("king") == "king"


def test_calls_that_cannot_be_saved_are_mentioned_and_play_goes_on(studio):
    record_consent(studio.player, True)
    np.savez(files.file_of(None, "npz"), version=99)
    files.file_of(None, "npz").rename(files.file_of(None, "learnt"))
    assert studio.practise("singles", 1)[0].correct
    studio.learning.close()
    assert "newer wittyvoice" in studio.warnings[0]


def test_a_whisper_on_a_shown_call_is_not_learnt_as_the_call(studio):
    record_consent(studio.player, True)
    studio.voice = lambda call: recording(0.6, whispered(call), 0.6)
    studio.begin(preset_of(STAGES[0]))
    assert studio.call_out().void is Void.DOUBT
    studio.end()
    assert learnt_sources() == []
