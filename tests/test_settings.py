import contextlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wittyvoice.errors import WittyError
from wittyvoice.kit import home
from wittyvoice.rules.calls import Rules
from wittyvoice.settings import Settings, SettingsError, load_settings, settings_path, update_settings

SAMPLE = Path(__file__).parent / "samples" / "settings-v1.toml"


def save(content):
    home.write_atomically(settings_path(), content)


def test_no_file_means_defaults_and_writes_nothing(scratch_home):
    assert load_settings() == Settings()
    assert not scratch_home.exists()


def test_the_first_write_lists_every_default():
    assert update_settings(rules=Rules.SUNDAY) == load_settings() == Settings(rules="sunday")
    assert "wait_ms = 350" in home.read_text(settings_path())


@pytest.mark.parametrize("space", ["\u00a0", "\u202f"])
def test_a_no_break_space_around_a_value_reads_like_a_space(space):
    save('wait_ms~=~400~\nrules =~"~sunday"~# Bo\'s\n~device = "~my~headset~"\n'.replace("~", space))
    assert load_settings() == Settings(wait_ms=400, rules="sunday", device=f"my{space}headset")
    assert update_settings(volume=10).wait_ms == 400


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_first_format_opens_as_windows_saves_it(encoding):
    save(SAMPLE.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    settings = load_settings()
    assert (settings.device, settings.model, settings.wait_s) == ("Røde", r"C:\models\small", 0.3)
    assert (settings.rules, settings.verifier, settings.opponents) == ("ultimate", False, 5)


def test_comments_and_a_later_releases_keys_survive_a_change():
    save('version = 2\n# my headset\ndevice = "usb"  # the blue one\nhologram = true\n')
    assert update_settings(device="jabra", opponents=2) == Settings(device="jabra", opponents=2)
    assert home.read_text(settings_path()) == (
        'version = 2\n# my headset\ndevice = "jabra"  # the blue one\nhologram = true\nopponents = 2\n'
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('rules = "poker"', "rules must be sunday, competition or ultimate, not 'poker'"),
        ("rules = sunday", "line 1, column 9.* in straight quotes"),
        ("rules = “sunday”", "straight quotes"),
        ("wait_ms = 5", "wait_ms must be a whole number from 150 to 1000"),
        ("wait_ms = 0,35", "line 1, column 12.*a whole number"),
        ("opponents = true", "opponents must be a whole number"),
        ("verifier = True", "line 1, column 12.*true or false"),
        ('devise = "usb"', "no setting 'devise'; did you mean device"),
        (r'model = "C:\Users\me"', "line 1.*single quotes"),
        (r'model = "C:\new"', "model.*single quotes"),
        ("keys = true\nkeys = false", "overwrite.*each setting once"),
        ('version = "one"', "version must be"),
    ],
)
def test_a_wrong_value_names_its_key_or_line_and_the_file_is_kept(line, message):
    save(line)
    with pytest.raises(SettingsError, match=message):
        load_settings()
    with pytest.raises(SettingsError, match=r"settings\.toml"):
        update_settings(full_screen=True)
    assert home.read_text(settings_path()) == line


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"])))
def test_any_name_comes_back_as_it_was_saved(name):
    update_settings(device=name)
    assert load_settings().device == name.strip()


@given(st.integers(0, SAMPLE.stat().st_size), st.integers(0, 20), st.binary(max_size=8))
def test_a_damaged_file_loads_or_is_refused_and_is_never_changed(place, cut, junk):
    sample = SAMPLE.read_bytes()
    damaged = sample[:place] + junk + sample[place + cut :]
    save(damaged)
    with contextlib.suppress(WittyError):
        load_settings()
    assert settings_path().read_bytes() == damaged
