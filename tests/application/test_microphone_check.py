import pytest

from tests.support.speaking import built_in
from tests.support.stage import Stage
from wittyvoice.application.microphone_check import (
    CLIPPING,
    MUTED,
    NOISY,
    TOO_QUIET,
    LiveCheck,
    sound_problems,
)
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.hearing.listener import HearingReport
from wittyvoice.hearing.stream import StreamHearing
from wittyvoice.play.demo import SyntheticMicrophone
from wittyvoice.rules.utterance import Utterance, Whose

CASES = [
    (-60, -20, False, []),
    (-60, 0, True, [CLIPPING]),
    (-80, -50, False, [TOO_QUIET]),
    (-45, -35, False, [TOO_QUIET]),  # loud enough, but barely above the room
    (-30, -20, False, [NOISY]),
]


def check_after(stage, seconds):
    check = LiveCheck()
    for _ in range(seconds * 20):
        stage.now_s += 0.05
        check.follow(stage.poll())
    return check


@pytest.mark.parametrize(("noise_db", "voice_db", "clipped", "problems"), CASES)
def test_a_recording_and_a_live_listener_get_the_same_findings(noise_db, voice_db, clipped, problems):
    assert sound_problems(noise_db, voice_db, clipped=clipped) == problems
    stage = Stage()
    stage.report_overrides = {"noise_db": noise_db, "level_db": voice_db, "clipping": clipped}
    stage.say("ping", level_db=voice_db - 5)
    check = check_after(stage, 2)
    assert (check.heard.heard, check.problem) == ("ping", problems[0] if problems else None)


@pytest.mark.parametrize(("peak", "problem"), [(0.1, None), (0.014, TOO_QUIET)])
def test_a_voice_much_fainter_than_the_last_is_judged_by_its_own_level(peak, problem):
    stage = Stage()
    stage.now_s = 0
    microphone = SyntheticMicrophone(StreamHearing(built_in()), lambda: stage.now_s)
    stage.poll, word = microphone.poll, clip("ping") / abs(clip("ping")).max()
    microphone.say(0.9 * word, 1)
    assert check_after(stage, 3).problem is None
    microphone.say(peak * word, 4)
    check = check_after(stage, 3)
    assert (check.heard.whose, check.problem) == (Whose.ROOM, problem)


def test_a_knock_that_clipped_earlier_is_not_blamed_on_the_voice():
    stage, check = Stage(), LiveCheck()
    check.follow(HearingReport(stage.now_s, voice_since_s=stage.now_s, level_db=0, clipping=True))
    check.follow(HearingReport(stage.now_s + 2, (Utterance(stage.now_s + 1, stage.now_s + 1.3, ()),)))
    assert check.heard and check.problem is None


def test_exact_silence_is_a_muted_microphone_after_a_while():
    stage = Stage()
    stage.zeros_since_s = 1.0
    assert check_after(stage, 2).problem is None
    assert check_after(stage, 4).problem is MUTED
