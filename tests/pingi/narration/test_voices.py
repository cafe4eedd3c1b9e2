import json
import os

import numpy as np
import pytest

from pingi.narration.built_in import load_clip
from pingi.narration.language import shipped_language
from pingi.narration.narrator import Narrator, NarratorOptions
from pingi.narration.own_voice import Line, OwnVoice, folder_of, load_own_voice
from pingi.narration.sounds import in_place_of
from pingi.narration.voices import Voices
from pingi.players import parse_players
from wittyvoice.errors import WittyError

TAKE = (0.2 * np.sin(np.arange(9000) / 9)).astype(np.float32)


def store(language="en", name="Oma", topics=("4",)):
    voice = OwnVoice(name, language)
    voice.keep({topic: Line(f"Oma says {topic}", TAKE) for topic in topics})
    return voice


def said(topic, voice="oma", warn=pytest.fail):
    narrator = Narrator(NarratorOptions(voice=voice), warn)
    narrator.say(topic)
    narrator.say(topic)
    return narrator.lines[0]


def is_stand_in(line, topic):
    return np.array_equal(np.trim_zeros(line.sound, "b"), np.trim_zeros(in_place_of(topic), "b"))


def test_an_english_voice_falls_back_on_the_built_in_narrator():
    store()
    assert said("4").sound == pytest.approx(TAKE, abs=1e-4)
    line = said("5")
    assert np.array_equal(line.sound, load_clip(line.words))


@pytest.mark.parametrize("code", ["de", "fr", "gone"])
def test_another_language_falls_back_on_a_sound_and_its_caption(code):
    store(code)
    line = said("5")
    assert is_stand_in(line, "5")
    assert line.words in shipped_language("en" if code == "gone" else code).lines["5"]


@pytest.mark.parametrize("harm", ["missing", "damaged"])
def test_a_missing_or_damaged_recording_gives_one_message_and_the_line_is_still_told(harm):
    store()
    (take,), warnings = folder_of("Oma").glob("*.flac"), []
    take.unlink() if harm == "missing" else take.write_bytes(take.read_bytes()[:-50])
    assert "four" in said("4", warn=warnings.append).words
    assert len(warnings) == 1 and f"Oma's recording of '4' is {harm}" in warnings[0]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 2}, "newer"),
        ({"takes": None}, "damaged"),
        ({"name": "Opa"}, "damaged"),
        ({"takes": {"4": {"words": "", "hash": "../../game"}}}, "damaged"),
    ],
)
def test_an_index_that_cannot_be_used_is_left_as_it_is_and_the_game_goes_on(change, reason):
    store()
    index, warnings = folder_of("Oma") / "voice.json", []
    index.write_text(text := json.dumps(json.loads(index.read_text()) | change))
    assert "four" in said("4", warn=warnings.append).words and reason in warnings[0]
    with pytest.raises(WittyError, match=reason):
        store()
    assert index.read_text() == text


def test_a_full_disk_keeps_the_old_take_and_a_retake_leaves_none_behind(monkeypatch):
    voice, replace = store(), os.replace

    def full_at_the_index(draft, target):
        if str(target).endswith(".json"):
            raise OSError(28, "No space left on device")
        replace(draft, target)

    with monkeypatch.context() as patch, pytest.raises(WittyError, match="No space"):
        patch.setattr(os, "replace", full_at_the_index)
        voice.keep({"4": Line("Again", -TAKE)})
    assert load_own_voice("Oma").line("4").words == "Oma says 4"
    voice.keep({"4": Line("Again", -TAKE)})
    assert (load_own_voice("Oma").line("4").words, len(list(folder_of("Oma").iterdir()))) == ("Again", 2)


def test_a_child_is_called_by_name_only_if_it_is_recorded():
    store(topics=["name-zoë"])
    narrator = Narrator(NarratorOptions(voice="Oma"), pytest.fail)
    players = parse_players("blue:ZOE\u0308, red:Tom, pink")
    assert list(map(narrator.topic_for, players)) == ["name-zoë", "turn-red", "turn-pink"]


@pytest.mark.parametrize(
    ("system", "name"),
    [("fr_CA.UTF-8", "Français"), ("de_AT", "Oma"), ("it_IT", "English"), ("C", "English"), ("?", "English")],
)
def test_the_default_narrator_is_one_that_speaks_the_systems_language(monkeypatch, system, name):
    store("de")
    store("en", "Grandpa")
    monkeypatch.setenv("LANG", system)
    assert Voices(pytest.fail).choose(None, "").name == name


def test_a_remembered_voice_that_has_gone_is_only_a_warning():
    warnings = []
    assert Voices(warnings.append).choose(None, "Oma").name == "English" and "Oma" in warnings[0]


def test_a_voice_keeps_to_its_language():
    store("de")
    assert Voices(pytest.fail).to_record("OMA", None, unless_told="en").language == "de"
    with pytest.raises(WittyError, match="speaks Deutsch"):
        Voices(pytest.fail).to_record("Oma", "fr", unless_told="en")
