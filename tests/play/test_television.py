"""Real hearing on a clock of the test's own, since a busy machine cannot hear unbroken talk in real time."""

import numpy as np

from tests.support.speaking import built_in, faster
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.hearing.stream import StreamHearing
from wittyvoice.play.demo import SyntheticMicrophone
from wittyvoice.play.events import CardDealt, Judged


def test_a_television_that_never_stops_allows_a_game_from_the_first_card(stage):
    talk = np.concatenate([faster(word, speed) for word in ("hello", "um") for speed in (1.2, 0.9, 1.4)])
    sound = np.resize(talk, 40 * RATE_HZ) / 16
    stage.now_s = 0.0
    microphone = SyntheticMicrophone(StreamHearing(built_in()), lambda: stage.now_s)
    microphone.say(sound, 0)
    stage.poll = microphone.poll
    stage.drill(ball=False, seed=1)
    for _ in range(3):
        stage.until(CardDealt, limit_s=8)
        call, now = clip(stage.right_call), round(stage.now_s * RATE_HZ)
        sound[now + RATE_HZ // 2 :][: len(call)] += call
        microphone.say(sound[now:], stage.now_s)
        assert stage.until(Judged, limit_s=8).turn.ruling.correct
