"""Both programs in French and German, and what stays the same in every language."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from datetime import date
from pathlib import Path

import numpy as np
import pytest
import soundfile

import wittyvoice
from scripts import translate
from tests.support.commands import as_in_a_shell
from wittyvoice.cli.main import app
from wittyvoice.kit import home, language
from wittyvoice.kit.language import in_english, tr, tr_count, use_language
from wittyvoice.kit.language_choice import speak_as_wanted
from wittyvoice.rules.verdicts import Ruling, Verdict, Void, voided
from wittyvoice.settings import update_settings
from wittyvoice.ui.wording.verdicts import reason_text

SAMPLES = Path(__file__).with_name("samples")
TRANSLATED = language.languages()[1:]


def command(code, program, *arguments):
    return as_in_a_shell(program, *arguments, LANGUAGE=code)


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated_with_its_placeholders(code, messages):
    assert list(translate.faults(translate.read(code), messages)) == [], "run: python -m scripts.translate"


def test_no_message_is_hidden_from_the_catalogues():
    assert list(translate.overlooked()) == []


def test_a_missing_message_and_other_placeholders_are_found(messages):
    catalogue = translate.read("fr")
    del catalogue["interrupted"]
    catalogue["Deleted {name}."].string = "{nom} n'est plus là."
    assert sorted(translate.faults(catalogue, messages)) == [
        "fr: not translated: 'interrupted'",
        "fr: other placeholders: 'Deleted {name}.'",
    ]


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANGUAGE": "de"}, "de"),
        ({"LANGUAGE": "es:de_AT:fr", "LANG": "fr_FR"}, "de"),
        ({"LANGUAGE": "en_GB:fr"}, "en"),
        ({"LC_ALL": "C", "LANG": "de_DE@euro"}, "en"),
        ({"LANG": "../locale/fr"}, "en"),
    ],
)
def test_the_language_follows_the_system(monkeypatch, variables, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    speak_as_wanted()
    assert language.current_language() == code


def test_a_program_started_from_the_finder_follows_the_macs_languages(monkeypatch, tmp_path):
    import plistlib

    preferences = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    home.write_atomically(
        preferences, plistlib.dumps({"AppleLanguages": ["it-CH", "de-CH"]}, fmt=plistlib.FMT_BINARY)
    )
    monkeypatch.delenv("LANG")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr("wittyvoice.kit.language_choice.sys", type("Mac", (), {"platform": "darwin"}))
    speak_as_wanted()
    assert language.current_language() == "de"


def test_the_setting_comes_first_and_needs_no_restart(monkeypatch):
    monkeypatch.setenv("LANG", "de_DE")
    for setting, word in (("fr", "oui"), ("en", "yes"), ("", "ja")):
        update_settings(language=setting)
        speak_as_wanted()
        assert tr("yes") == word


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_fault_in_the_settings_is_told_in_their_language(encoding):
    home.write_atomically(
        home.data_dir() / "settings.toml", "language =\xa0'FR' # é\nvolume = 101".encode(encoding)
    )
    assert "un nombre entier de 0 à 100" in command("", "wittyvoice", "drill", "--keys").stderr


def test_a_changed_catalogue_or_a_damaged_copy_is_compiled_again(monkeypatch, tmp_path):
    monkeypatch.setattr(language, "CATALOGUES", shutil.copytree(language.CATALOGUES, tmp_path / "locale"))
    monkeypatch.setenv("LANG", "fr")

    def after_a_start():
        language._catalogue.cache_clear()
        speak_as_wanted()
        return tr("yes")

    assert after_a_start() == "oui"
    (compiled,) = (home.cache_dir() / "locale").iterdir()
    compiled.write_bytes(compiled.read_bytes()[:-900])
    assert after_a_start() == "oui"
    source = language.CATALOGUES / "fr.po"
    source.write_bytes(source.read_bytes().replace(b'"oui"', b'"ouais"'))
    assert after_a_start() == "ouais"
    language._catalogue.cache_clear()


@pytest.mark.parametrize(
    ("code", "figures", "day"),
    [
        ("en", "12,345 1.5 85% 2027", "1 March, 11 March"),
        ("fr", "12\xa0345 1,5 85\xa0% 2027", "1er mars, 11 mars"),
        ("de", "12.345 1,5 85\xa0% 2027", "1 März, 11 März"),
    ],
)
def test_numbers_and_dates_follow_the_language(code, figures, day):
    use_language(code)
    assert language.filled("{a:,} {b:.1f} {c:.0%} {d}", a=12345, b=1.5, c=0.85, d=2027) == figures
    assert ", ".join(language.dated(date(2027, 3, each), "d MMMM") for each in (1, 11)) == day


def test_text_for_a_script_leaves_other_threads_in_the_players_language():
    use_language("de")
    seen = []
    with in_english():
        other = threading.Thread(target=lambda: seen.append(tr("yes")))
        other.start()
        other.join()
        seen.append(tr("yes"))
    assert seen == ["ja", "yes"]


def test_the_made_up_language_has_longer_words_and_the_same_fields(long_words):
    assert tr("Deleted {name}.", name="Ann") == "Dééléétééd Ann."
    one, two = (
        tr_count(*["{move}, and {penguins} must go back"] * 2, n, move="", penguins="R1") for n in (1, 2)
    )
    assert one == two == ", áánd R1 múúst góó bááck"


@pytest.mark.parametrize("program", ["wittyvoice", "pingi"])
def test_help_is_translated_with_typers_own_words(program):
    shown = subprocess.check_output(
        [sys.executable, "-m", program, "play" if program == "pingi" else "judge", "--help"],
        env=os.environ | {"LANGUAGE": "de", "PYTHONUTF8": "1"},
        encoding="utf-8",
    )
    assert shown.startswith("Aufruf: ") and "Optionen:" in shown and "Diese Hilfe zeigen." in shown
    assert not re.search(r"<(list|int|str|path)", shown)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("pingi rol", "Tu voulais dire"),
        ("pingi roll --cont", "Option inconnue"),
        ("pingi roll --count", "attend une valeur"),
        ("pingi roll --count 0", "au moins 1"),
        ("pingi roll --count x", "un nombre entier"),
        ("pingi voice delete", "Il manque l’argument"),
        ("wittyvoice models get", "au choix"),
        ("wittyvoice export --format x", "au choix"),
    ],
)
def test_typers_complaints_are_translated(arguments, words):
    assert words in command("fr", *arguments.split()).stderr


@pytest.mark.parametrize(
    "arguments", [("wittyvoice", "call", "Pb", "Tr", "Pr"), ("pingi", "roll", "--count", 12, "--seed", 3)]
)
def test_what_scripts_read_is_the_same_in_every_language(arguments):
    (output,) = {command(code, *arguments).stdout for code in language.languages()}
    assert output


def test_events_the_history_and_its_json_are_the_same_in_every_language(tmp_path):
    home.write_atomically(home.data_dir() / "history.db", (SAMPLES / "history-v3.db").read_bytes())
    (tmp_path / "empty.wav").touch()

    def outputs(code):
        events = tmp_path / f"{code}.jsonl"
        match = command(code, "wittyvoice", "match", "--auto", "--seed", 1, "--events", events)
        return (
            match.stdout.splitlines()[-1],
            [json.loads(line) | {"t": 0} for line in events.read_text("utf-8").splitlines()],
            command(code, "wittyvoice", "export").stdout,
            command(code, "wittyvoice", "stats", "--json").stdout,
            command(code, "wittyvoice", "judge", "--json", "--no-verifier", tmp_path / "empty.wav").stdout,
        )

    english = outputs("en")
    assert all(english) and english[0].startswith("Winner: ")
    assert outputs("de") == english


def test_a_judgement_is_the_same_in_every_language(tmp_path):
    soundfile.write(tmp_path / "quiet.wav", np.random.default_rng(0).normal(0, 0.003, 64_000), 16_000)
    english = wittyvoice.judge(tmp_path / "quiet.wav", expect="ping", verifier=False)
    use_language("fr")
    assert (
        english.reason and wittyvoice.judge(tmp_path / "quiet.wav", expect="ping", verifier=False) == english
    )


def test_the_statistics_and_the_report_have_no_english_in_the_made_up_language(long_words, tmp_path, capsys):
    home.write_atomically(home.data_dir() / "history.db", (SAMPLES / "history-v3.db").read_bytes())
    for arguments in (["stats"], ["rounds"], ["report", "--out", str(tmp_path / "report.html")]):
        app(arguments, standalone_mode=False)
    page = re.sub(
        r"(?s)<style.*?</style>|<!--.*?-->|<[^>]*>", " ", (tmp_path / "report.html").read_text("utf-8")
    )
    shown = capsys.readouterr().out + page
    assert "Méédííáán" in shown
    assert not re.findall(
        r"\b(?:the|of|and|to|your?|right|calls?|turns?|rounds?|median)\b", shown, re.IGNORECASE
    )


def test_every_fault_and_void_has_a_reason_in_other_languages(long_words):
    rulings = [voided(cause) for cause in Void]
    rulings += [Ruling(each) for each in set(Verdict) - {Verdict.CORRECT, Verdict.UNSURE}]
    assert all(re.search("[áéíóú]", reason_text(ruling)) for ruling in rulings)


def test_a_german_family_gets_captions_an_offer_and_the_usual_last_line(tmp_path):
    game = command(
        "de", "pingi", "play", "--text", "--auto", "--seed", 1, "--narration-to", tmp_path / "a.wav"
    )
    assert "Hallo, Pinguine!" in game.stdout and " hüpft zur Scholle " in game.stdout
    assert "pingi voice record" in game.stderr
    assert game.stdout.splitlines()[-1] in ("Winner: red", "Winner: yellow")
