"""The name that the first player types, beside the profile `default` that scripts know."""

from random import Random

import pytest

from scripts.simulated_player import SimulatedPlayer, keep, play
from tests.support.commands import wittyvoice
from wittyvoice.application.flags import Flags
from wittyvoice.application.player import Player
from wittyvoice.application.profiles import delete_profile, name_player, rename_profile
from wittyvoice.history.importing import import_history
from wittyvoice.history.storage.backup import write_backup
from wittyvoice.history.storage.database import history_path, writing
from wittyvoice.history.storage.profiles import ProfileError, find_profile, list_profiles, use_profile
from wittyvoice.voiceprint.consent import load_consent, save_consent


@pytest.fixture
def zoe():
    with writing() as connection:
        keep(connection, "default", play(SimulatedPlayer([]), Random(1), 40))
    save_consent(None, True)
    name_player(player := Player(Flags()), " Zoë ")
    return player


@pytest.mark.parametrize("flag", [None, "default", "Zoë", "ZOË"])
def test_the_history_and_voice_stay_the_players_under_either_name(zoe, flag):
    player = Player(Flags(flag))
    assert (player.name, player.profile) == ("Zoë", "default")
    assert find_profile(flag or "default").turns >= 40 and load_consent(player.profile)


def test_choosing_the_name_makes_no_second_profile(zoe):
    use_profile("Tom")
    use_profile("zoë")
    assert [(each.name, each.current) for each in list_profiles()] == [("default", True), ("Tom", False)]


def test_two_players_never_get_one_name(zoe):
    use_profile("Tom")
    for attempt in (
        lambda: name_player(zoe, "tom"),
        lambda: name_player(zoe, "Default"),
        lambda: rename_profile("Tom", "Zoë"),
    ):
        with pytest.raises(ProfileError, match="already"):
            attempt()


def test_a_stored_profile_of_that_name_is_not_hidden(zoe):
    with writing() as connection:
        keep(connection, "Zoë", play(SimulatedPlayer([]), Random(2), 40))
    assert Player(Flags("Zoë")).profile == "Zoë"


@pytest.mark.parametrize("change", [lambda: delete_profile("Zoë"), lambda: rename_profile("default", "Mia")])
def test_the_name_goes_with_its_profile(zoe, change):
    change()
    assert not Player(Flags("default")).has_name


def test_an_import_under_the_name_joins_the_player(zoe, tmp_path):
    write_backup(copy := tmp_path / "copy.db")
    import_history(copy, "zoë")
    assert [each.name for each in list_profiles()] == ["default"]
    assert "* default (Zoë)" in wittyvoice("profile").stdout


@pytest.mark.parametrize(
    ("theirs", "as_name", "turns"),
    [
        (["ZOË"], None, {"default": 10}),
        (["ZOË", "default"], "Dad", {"default": 10, "Dad": 20}),
        (["ZOË", "default"], None, {"ZOË": 10, "default": 20}),  # two players are never made one
    ],
)
def test_a_files_player_joins_the_first_player_of_that_name(tmp_path, theirs, as_name, turns):
    with writing() as connection:
        for number, name in enumerate(theirs, 1):
            keep(connection, name, play(SimulatedPlayer([]), Random(number), 10 * number))
    history_path().rename(tmp_path / "old.db")
    name_player(Player(Flags()), "Zoë")
    import_history(tmp_path / "old.db", as_name)
    assert {each.name: each.turns for each in list_profiles()} == turns
