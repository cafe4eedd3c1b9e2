"""The commands that play: call, drill, match, daily, time, challenge and demo."""

from typing import Annotated

import typer

from wittyvoice.application.flags import Flags
from wittyvoice.cli.options import (
    DeviceOption,
    EventsOption,
    HandsFreeOption,
    KeysOption,
    ModelOption,
    NoVerifierOption,
    ProfileOption,
    RulesOption,
    SeedOption,
    TextOption,
)
from wittyvoice.kit.language import tr, tr_as
from wittyvoice.play.options import YOU, DailyOptions, DrillOptions, Level, MatchOptions, Request
from wittyvoice.play.round_info import SOLO_MODES
from wittyvoice.rules import calls
from wittyvoice.rules.calls import Call, parse_rules
from wittyvoice.rules.cards import RulesError, one_of

app = typer.Typer()


def start(context: typer.Context, text: TextOption = False) -> None:
    """A voice-driven reflex trainer for Witty Pong. With no command, it opens the window."""
    if context.invoked_subcommand != "call":  # which uses nothing that is stored
        from wittyvoice.application.upkeep import put_in_order

        put_in_order()
    if not context.invoked_subcommand:
        _play(None, text, Flags())
    elif text:
        raise typer.BadParameter(
            tr("put it after the command, as in: wittyvoice drill --text"), param_hint="--text"
        )


@app.command()
def call(
    cards: Annotated[list[str], typer.Argument(metavar="CARD CARD CARD", help="Each is Pb, Pr, Tb or Tr.")],
    rules: RulesOption = "competition",
) -> None:
    """Print the call for three live cards."""
    print(calls.call(*" ".join(cards).replace(",", " ").split(), rules=rules))


@app.command()
def drill(
    mode: Annotated[
        str | None, typer.Option("--mode", metavar="MODE", help=f"{', '.join(SOLO_MODES)}. Default: classic.")
    ] = None,
    rules: RulesOption = "competition",
    cards: Annotated[
        int | None, typer.Option(metavar="N", help="Play exactly this many cards, without bananas.")
    ] = None,
    focus: Annotated[
        str | None,
        typer.Option(metavar="WHAT", help="Practise doubles, singles, k, ball, misses, or calls: king,kong."),
    ] = None,
    no_ball: Annotated[bool, typer.Option("--no-ball", help="Leave the ball cards out.")] = False,
    hands_free: HandsFreeOption = False,
    seed: SeedOption = None,
    keys: KeysOption = False,
    text: TextOption = False,
    events: EventsOption = None,
    profile: ProfileOption = None,
    device: DeviceOption = None,
    model: ModelOption = None,
    no_verifier: NoVerifierOption = False,
) -> None:
    """Play a solo round: call each table as fast as you can."""
    from wittyvoice.play.presets import preset_for

    default_mode = "classic" if focus is None else "practice"
    chosen = one_of(SOLO_MODES, default_mode if mode is None else mode, tr_as("noun", "mode"))
    options = DrillOptions(chosen, parse_rules(rules), cards, not no_ball, seed, focus)
    preset_for(options, misses=tuple(Call))  # refuses bad options before a window or microphone opens
    _play(options, text, Flags(profile, device, model, no_verifier, keys, events, hands_free))


@app.command()
def match(
    players: Annotated[
        int | None, typer.Option(metavar="N", help="2 to 8 in all, people included. The default is 4.")
    ] = None,
    rules: RulesOption = "competition",
    level: Annotated[
        str,
        typer.Option(
            metavar="LEVELS", help="The gorillas: beginner, casual, strong or expert; commas mix them."
        ),
    ] = "casual",
    people: Annotated[
        str | None, typer.Option(metavar="NAMES", help="Who shares this laptop, such as Ann,Bob.")
    ] = None,
    equal_chances: Annotated[
        bool, typer.Option("--equal-chances", help="Better gorillas start with fewer bananas.")
    ] = False,
    bananas: Annotated[
        str | None, typer.Option(metavar="COUNTS", help="What the people start with, such as 3,1.")
    ] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Print a match between gorillas, at once.")] = False,
    seed: SeedOption = None,
    keys: KeysOption = False,
    text: TextOption = False,
    events: EventsOption = None,
    profile: ProfileOption = None,
    device: DeviceOption = None,
    model: ModelOption = None,
    no_verifier: NoVerifierOption = False,
) -> None:
    """Play a whole match against computer gorillas or each other."""
    if auto and (people is not None or bananas is not None):
        raise RulesError(tr("--auto plays gorillas alone, so it takes neither --people nor --bananas"))
    from wittyvoice.play.seats import gorillas_beside, seats_for

    names = () if auto else (YOU,) if people is None else tuple(people.split(","))
    levels = [one_of(Level, name, tr_as("noun", "level")) for name in level.split(",")]
    typed_counts = [] if bananas is None else bananas.split(",")
    counts = [one_of("123", count, tr_as("noun", "banana count")) for count in typed_counts]
    gorillas = gorillas_beside(len(names), players, levels)
    options = MatchOptions(parse_rules(rules), names, gorillas, equal_chances, tuple(map(int, counts)), seed)
    seats_for(options)  # refuses bad options before a window or microphone opens
    if auto:
        from wittyvoice.ui.terminal.spectating import show_auto_match

        show_auto_match(options, events)
    else:
        _play(options, text, Flags(profile, device, model, no_verifier, keys, events))


@app.command()
def daily(
    rules: RulesOption = "competition",
    hands_free: HandsFreeOption = False,
    keys: KeysOption = False,
    text: TextOption = False,
    events: EventsOption = None,
    profile: ProfileOption = None,
    device: DeviceOption = None,
    model: ModelOption = None,
    no_verifier: NoVerifierOption = False,
) -> None:
    """Play the ten-minute routine: warm-up, weak spots, benchmark."""
    flags = Flags(profile, device, model, no_verifier, keys, events, hands_free)
    _play(DailyOptions(parse_rules(rules)), text, flags)


@app.command()
def time(
    hands_free: HandsFreeOption = False,
    keys: KeysOption = False,
    text: TextOption = False,
    events: EventsOption = None,
    profile: ProfileOption = None,
    device: DeviceOption = None,
    model: ModelOption = None,
    no_verifier: NoVerifierOption = False,
) -> None:
    """Measure your reaction time in two minutes."""
    flags = Flags(profile, device, model, no_verifier, keys, events, hands_free)
    if in_window(text):
        from wittyvoice.ui.window.app import run_window
        from wittyvoice.ui.window.my_time import my_time_test

        run_window(flags, my_time_test)
    else:
        from wittyvoice.ui.terminal.launch import terminal_rounds
        from wittyvoice.ui.terminal.my_time import play_test

        with terminal_rounds(flags) as rounds:
            play_test(rounds)


@app.command()
def challenge(
    code: Annotated[
        list[str] | None, typer.Argument(metavar="CODE", help="A friend's code. Without one, new cards.")
    ] = None,
    keys: KeysOption = False,
    text: TextOption = False,
    events: EventsOption = None,
    profile: ProfileOption = None,
    device: DeviceOption = None,
    model: ModelOption = None,
    no_verifier: NoVerifierOption = False,
) -> None:
    """Play twenty calls, and get a code for a friend to beat."""
    from wittyvoice.play.challenge_code import read_code

    entered = read_code(" ".join(code)) if code else None
    flags = Flags(profile, device, model, no_verifier, keys, events)
    from wittyvoice.ui.terminal.challenge import run_challenge, show_duel

    if not in_window(text):
        run_challenge(flags, entered)
        return
    from rich.console import Console

    from wittyvoice.application.challenge import Duel
    from wittyvoice.ui.window.app import run_window
    from wittyvoice.ui.window.challenge import Duels

    ended: list[Duel] = []
    run_window(flags, lambda rounds: Duels(rounds, ended.append).open(entered))
    if ended:
        show_duel(Console(highlight=False), ended[-1])


@app.command()
def demo(model: ModelOption = None, no_verifier: NoVerifierOption = False) -> None:
    """Watch a synthetic player earn every verdict. Needs no microphone."""
    from wittyvoice.application import spectating
    from wittyvoice.ui.terminal.spectating import show_demo

    show_demo(spectating.demo(Flags(model=model, no_verifier=no_verifier)))


def _play(request: Request | None, text: bool, flags: Flags) -> None:
    """Without a request, the window opens on its menu and the terminal plays a drill by voice."""
    if in_window(text):
        from wittyvoice.ui.window.app import run_window

        run_window(flags, request)
    else:
        from wittyvoice.ui.terminal.launch import run_in_terminal

        run_in_terminal(flags, request or DrillOptions())


def in_window(text: bool) -> bool:
    """Unless the terminal was asked for, or there is no display, which it then says."""
    if text:
        return False
    from wittyvoice.kit.drawing.display import has_display

    if has_display():
        return True
    typer.echo(tr("There is no display, so this is played in the terminal."), err=True)
    return False
