import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from scripts import simulated_player
from scripts.simulated_player import SimulatedPlayer
from tests.support.stage import Stage
from wittyvoice.application.climb import keep, standing
from wittyvoice.application.flags import Flags
from wittyvoice.application.overview import overview
from wittyvoice.application.player import Player
from wittyvoice.application.profiles import delete_profile
from wittyvoice.history.background import BackgroundRecorder
from wittyvoice.history.importing import import_history
from wittyvoice.history.storage.database import history_path, reading, writing
from wittyvoice.history.storage.rounds import load_rounds
from wittyvoice.history.undoing import last_import, undo_import
from wittyvoice.play.climb import STAGE, start_stage
from wittyvoice.play.climb_outcome import Outcome
from wittyvoice.play.events import CardDealt
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import preset_for
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import SOLO_MODES, DisplayKind, Input, Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.settings import update_settings

SAMPLES = Path(__file__).parents[1] / "samples"


def earn(player, key, bananas):
    stage = STAGE[key]
    keep(player, Outcome(stage, stage.marks[bananas - 1] if bananas else None, stage))


def play_rounds(profile="default", unranked=(), **traits):
    rounds = simulated_player.play(SimulatedPlayer(new_microphone_at=99, **traits), Random(1), 260)
    with writing() as connection:
        kept = (replace(each, unranked=unranked or each.unranked) for each in rounds)
        simulated_player.keep(connection, profile, kept)


def next_of(profile=None):
    return standing(Player(Flags(profile=profile))).next.key


def test_each_profile_keeps_its_most_bananas_and_goes_on_above_its_highest_pass():
    ann = Player(Flags(profile="Ann"))
    for key, bananas in (("letters", 3), ("letters", 1), ("k", 2), ("colours", 1), ("sprint", 0)):
        earn(ann, key, bananas)
    assert (standing(ann).total, next_of("Ann"), next_of("Ben")) == (6, "doubles", "letters")
    earn(ann, "experts", 1)
    assert standing(ann).next is None


@pytest.mark.parametrize(
    ("traits", "start"),
    [
        ({"fault_rate": 0.5}, "letters"),
        ({"rules": Rules.SUNDAY}, "beginner"),
        ({"thinking_ms": (1500, 0)}, "seconds"),
        ({"thinking_ms": (1000, 0)}, "casual"),
        ({"thinking_ms": (700, 0)}, "sprint"),
        ({"thinking_ms": (450, 0), "fault_rate": 0.01}, "strong"),
        ({"thinking_ms": (200, 0), "fault_rate": 0.01}, "experts"),
        ({"unranked": (Unranked.LESSON,)}, "letters"),  # failed stages
    ],
)
def test_a_history_starts_the_player_where_they_are(traits, start):
    play_rounds(**traits)
    assert (next_of(), standing(Player(Flags())).total) == (start, 0)


def test_the_start_holds_after_a_lower_stage_is_played_and_whatever_is_played_later():
    play_rounds(thinking_ms=(700, 0))
    earn(Player(Flags()), "letters", 1)
    play_rounds(thinking_ms=(200, 0), fault_rate=0)
    assert next_of() == "sprint"


def test_the_lesson_of_an_earlier_release_counts_but_not_for_a_second_player():
    update_settings(lesson_done=True)
    assert next_of() == next_of("Ann") == "seconds"
    play_rounds("Ann", fault_rate=0.5)
    assert (next_of("Ann"), next_of("Ben")) == ("seconds", "letters")


def test_the_lesson_is_deleted_with_its_player():
    update_settings(lesson_done=True)
    play_rounds(fault_rate=0.5)
    play_rounds("Ben", fault_rate=0.5)
    delete_profile("Ben")
    assert next_of() == "seconds"
    delete_profile("default")
    assert next_of() == "letters"


@pytest.mark.parametrize(("order", "undone"), [(1, "colours"), (-1, "sprint")])
def test_an_import_keeps_the_start_of_the_history_that_has_no_stage(tmp_path, order, undone):
    there, here = (
        lambda: play_rounds(thinking_ms=(700, 0)),
        lambda: earn(Player(Flags()), "letters", 2),
    )[::order]
    there()
    history_path().rename(tmp_path / "other.db")
    here()
    import_history(tmp_path / "other.db")
    assert (next_of(), standing(Player(Flags())).total) == ("sprint", 2)
    undo_import(last_import())
    assert next_of() == undone


def test_perfect_stages_change_neither_my_time_nor_the_rank_nor_a_best():
    def figures():
        variants = {mode: preset_for(DrillOptions(mode)).variant for mode in SOLO_MODES}
        found = overview(None, Rules.COMPETITION, Input.VOICE, DisplayKind.WINDOW, variants)
        return found.my_time, found.ranking, found.bests

    play_rounds(modes=(Mode.REFLEX, Mode.BENCHMARK, Mode.FLASH, Mode.SPRINT), thinking_ms=(900, 0))
    before, stage = figures(), Stage()
    stage.device_name = "Built-in microphone"
    for key in ("plain", "flash", "sprint"):
        with BackgroundRecorder() as recorder:
            equipment = replace(stage.equipment(), display=DisplayKind.WINDOW)
            stage.game = start_stage(STAGE[key], replace(equipment, recorder=recorder))
            while not stage.game.finished:
                if any(isinstance(event, CardDealt) for event in stage.tick()):
                    stage.act_rightly(0.3)
    assert all(before) and figures() == before
    with reading() as connection:
        assert [each.mode for each in load_rounds(connection, "default")[-3:]] == [
            "benchmark",
            "flash",
            "sprint",
        ]


def test_a_released_history_is_read_and_takes_bananas():
    history_path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / "history-v1.db", history_path())
    player = Player(Flags())
    before = standing(player)
    earn(player, before.next.key, 2)
    assert (standing(player).height, standing(player).total) == (before.height + 1, 2)


def test_a_damaged_history_stops_no_stage_and_is_left_alone():
    history_path().parent.mkdir(parents=True, exist_ok=True)
    history_path().write_bytes(b"not a history" * 100)
    warnings = []
    earn(Player(Flags(), warnings.append), "letters", 3)
    assert next_of() == "letters" and "not saved" in warnings[0]
    assert history_path().read_bytes() == b"not a history" * 100
