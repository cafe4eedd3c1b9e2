"""Runs the screen that is in front, and looks after what all share: quitting, and notices."""

from pingi.narration.own_voice import Line
from pingi.window import panels
from pingi.window.panels import Notices
from pingi.window.prompts import Asking, Prompt, Tool, question
from pingi.window.screen import Screen
from wittyvoice.kit.drawing.canvas import Canvas


class Director:
    """Call `advance` and `paint` once a frame."""

    def __init__(self, first: Screen, notices: Notices) -> None:
        self.narrator = first.narrator
        self.notices = notices
        self.finished = False
        self._screens = [first]
        self._quit_prompt: Prompt | None = None
        self._closing_window = False
        self._interrupted: tuple[Line, ...] = ()

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    @property
    def prompt(self) -> Prompt | None:
        return self._quit_prompt or self.screen.moment.prompt

    @property
    def asking_to_quit(self) -> bool:
        return self._quit_prompt is not None

    def advance(self, elapsed_s: float) -> None:
        self.notices.advance(elapsed_s)
        if self._quit_prompt is None:
            self.screen.moment.now_s += elapsed_s
            self._run_scene()
        elif self._quit_prompt.picked == 0:
            self._quit_prompt = None
            self.narrator.lines = self._interrupted
            self.narrator.repeat()
        elif self._quit_prompt.picked == 1:
            self._quit_prompt = None
            if self._closing_window or self.screen.ends_program or len(self._screens) == 1:
                self._screens = [self.screen]
                self.screen.cut_to(self.screen.leave())
            else:
                self._close_screen()

    def paint(self, canvas: Canvas) -> None:
        screen, prompt = self.screen, self.prompt
        screen.paint(canvas)
        tools = {tool: tool is not Tool.UNDO or screen.can_undo for tool in screen.tools}
        panels.paint_tools(canvas, tools, self.narrator, night=screen.night)
        if prompt and prompt.asking is Asking.QUESTION:
            panels.paint_question(canvas, prompt, screen.moment.now_s)
        self.notices.paint(canvas)

    def use(self, tool: Tool) -> None:
        if tool in (Tool.QUIETER, Tool.LOUDER):
            self.narrator.turn_volume(1 if tool is Tool.LOUDER else -1)
        elif tool is Tool.QUIT:
            self.ask_to_quit(closing_window=False)
        elif not self.asking_to_quit:
            self.screen.use(tool)
        elif tool is Tool.REPEAT:
            self.narrator.repeat()
        elif tool is Tool.SKIP:
            self.narrator.skip()

    def ask_to_quit(self, *, closing_window: bool) -> None:
        """Everything stands still until it is answered. Asking again takes the question back."""
        self._closing_window = closing_window
        if self._quit_prompt:
            self._quit_prompt.picked = 0
        elif self.screen.asks_before_leaving:
            self._quit_prompt, self._interrupted = question("door"), self.narrator.lines
            self.narrator.say("quit", "quit-buttons")
        elif closing_window:
            self.finished = True
        else:
            self._close_screen()

    def _run_scene(self) -> None:
        screen = self.screen
        try:
            next(screen.scene)
        except StopIteration:
            self._close_screen()
        if screen.opens:
            self._screens.append(screen.opens)
            screen.opens = None
            self._run_scene()

    def _close_screen(self) -> None:
        self.screen.scene.close()
        self.narrator.skip()
        if len(self._screens) == 1:
            self.finished = True
        else:
            self._screens.pop()
            self._run_scene()
