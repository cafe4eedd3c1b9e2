"""Picks the screen on which a game is played."""

from wittyvoice.application.audio import Audio
from wittyvoice.application.overview import best_round
from wittyvoice.application.pacing import usual_ms
from wittyvoice.application.player import Player
from wittyvoice.play.brief import Brief
from wittyvoice.play.drill import Drill
from wittyvoice.play.match_play import MatchPlay
from wittyvoice.ui.window.drill_scene import DrillScene
from wittyvoice.ui.window.match_scene import MatchScene
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.window.steal_scene import StealScene
from wittyvoice.ui.window.table_scene import Exits

COUNTDOWN_S = 3.0


def table_scene(
    game: Drill | MatchPlay,
    player: Player,
    audio: Audio,
    exits: Exits,
    brief: Brief | None = None,
    *,
    unattended: bool = False,
) -> Scene:
    """An `unattended` round was started by a script, and waits for nobody."""
    if unattended:
        game.skip_opening()
    else:
        game.count_in(COUNTDOWN_S)
    brief, usual, calm = brief or Brief(), usual_ms(player.profile, game.info), player.settings.calm_motion
    stops = player.settings.review_faults and not (unattended or game.hands_free)
    if isinstance(game, MatchPlay):
        return MatchScene(game, audio, exits, stops, brief=brief, usual_ms=usual, calm=calm)
    best = None if game.preset.unranked else best_round(player.profile, game.info)
    scene, stops = StealScene if game.rival else DrillScene, stops and not game.preset.quick_deal
    return scene(game, audio, exits, stops, best, brief=brief, usual_ms=usual, calm=calm)
