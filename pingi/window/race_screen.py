"""The game on our own board: resuming or setting up, the turns, the ending."""

from collections.abc import Iterator

from pygame import Vector2

from pingi.flow import Choice, Flow, Happened, Question, Rolled, Step, TurnBegins
from pingi.narration.narrator import Narrator
from pingi.narration.topics import choice_topic, roll_topic
from pingi.race import Race
from pingi.rules import Family
from pingi.window import panels
from pingi.window.acting import Actors
from pingi.window.first_screen import FirstScreen
from pingi.window.prompts import Asking, Prompt, Tool, anywhere, question
from pingi.window.scenery import paint_board, paint_corner_die
from pingi.window.screen import Scene, Screen
from pingi.window.stage import Stage
from wittyvoice.kit.drawing.canvas import Canvas

ROLL_S = 0.9
PENGUIN_REACH = 85


class RaceScreen(Screen):
    """Plays race after race, or just one if the computer plays alone."""

    tools = (*Screen.tools, Tool.SKIP, Tool.UNDO)
    asks_before_leaving = True

    def __init__(self, narrator: Narrator, flow: Flow, *, choose_players: bool) -> None:
        self.stage = Stage(flow.race.game)
        super().__init__(narrator, self.stage)
        self.flow = flow
        self._choose_players = choose_players
        self._actors = Actors(self.stage, self)
        self._racing = False

    @property
    def can_undo(self) -> bool:
        return self._racing and self.flow.race.can_undo

    @property
    def night(self) -> bool:
        return self.stage.layout.board.night

    def run(self) -> Scene:
        yield from self._follow(self.flow.offer_saved_game())
        if self._choose_players and not self.flow.resumed:
            yield from self._set_up()
        yield from self._run_races(None if self.flow.resumed else "welcome")

    def paint(self, canvas: Canvas) -> None:
        stage = self.stage
        paint_board(canvas, stage)
        paint_corner_die(canvas, stage)
        if stage.to_play and (name := self.flow.race.lineup.names.get(stage.to_play)):
            panels.name_tag(canvas, name, stage.to_play)
        panels.paint_caption(
            canvas, self.narrator.caption, stage.to_play, 1066, computer=stage.computers_turn
        )

    def use(self, tool: Tool) -> None:
        if tool is not Tool.UNDO:
            super().use(tool)
        elif self.can_undo:
            self.cut_to(self._run_races(self.flow.undo()))
        elif self._racing and self.stage.prompt:
            self.narrator.say("undo-nothing")

    def leave(self) -> Scene:
        self._racing = False
        self.stage.show(self.flow.race.game)
        self.stage.cheering = set(self.stage.layout.families)
        yield from self.tell(self.flow.farewell)

    def _set_up(self) -> Scene:
        yield from self.visit(first := FirstScreen(self.narrator, self.flow.race))
        self.flow.race = first.race

    def _run_races(self, opening: str | None) -> Scene:
        while True:
            race, self._racing = self.flow.race, True
            self.stage.show(race.game, race.face)
            if opening:
                yield from self.tell(opening)
            yield from self._follow(self.flow.play())
            if not self.flow.slot:
                break
            if race.bringing_home and (yield from self.answer(question("door"), "again", "yes-button")) != 0:
                break
            self._racing, opening = False, "welcome"
            self.flow.race = Race(race.game.board, race.lineup, race.seed + 1)
            yield from self._set_up()
        yield from self.leave()

    def _follow(self, steps: Iterator[Step]) -> Scene:
        for step in steps:
            match step:
                case str(topic):
                    yield from self.tell(topic)
                case Question(topic, game):
                    if not self._racing:
                        self.stage.show(game)
                    buttons = "yes-button" if self._racing else "resume-buttons"
                    step.yes = (yield from self.answer(question("new"), topic, buttons)) == 0
                case TurnBegins():
                    yield from self._begin_turn(step)
                case Rolled(face, again):
                    if not again:
                        yield from self.throw_die(face, ROLL_S)
                    yield from self.tell(roll_topic(face))
                case Choice():
                    yield from self._choose(step)
                case Happened(events):
                    yield from self._actors.act(events)

    def _begin_turn(self, turn: TurnBegins) -> Scene:
        race, topic = self.flow.race, self.narrator.topic_for(turn.player, computer=turn.computer)
        self.stage.show(race.game, race.face)
        self.stage.to_play, self.stage.computers_turn = Family(turn.player.colour), turn.computer
        if turn.awaits_roll:
            hint = () if race.turns else ("how-to-roll",)
            yield from self.answer(anywhere(), topic, *hint)
        else:
            yield from self.tell(topic)

    def _choose(self, choice: Choice) -> Scene:
        stage, face = self.stage, choice.face
        stage.previews = [stage.preview(self.flow.race.game, face, move) for move in choice.moves]
        chest = Vector2(0, 36)
        targets = [[preview.route[0] - chest, preview.route[-1] - chest] for preview in stage.previews]
        prompt = Prompt(Asking.PENGUIN, list(targets), PENGUIN_REACH)
        choice.picked = yield from self.answer(prompt, choice_topic(face, choice.moves))
        stage.previews = []
