"""The commands on the history: stats, report, rounds, export, backup and import."""

import gc
import sys
from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from wittyvoice.kit.language import tr, tr_as
from wittyvoice.rules.cards import one_of
from wittyvoice.ui.wording.numbers import n_rounds, n_turns

if TYPE_CHECKING:
    from wittyvoice.history.analysis.statistics import Scope

app = typer.Typer()
rounds_app = typer.Typer(rich_markup_mode=None)
app.add_typer(rounds_app, name="rounds")


class Format(StrEnum):
    CSV = "csv"
    JSON = "json"


ProfileOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Another profile than the current one.")
]
InputOption = Annotated[str | None, typer.Option(metavar="voice|keys", help="Default: as last played.")]
DisplayOption = Annotated[str | None, typer.Option(metavar="window|text", help="Default: as last played.")]
ModeOption = Annotated[str | None, typer.Option("--mode", metavar="MODE", help="Only this mode.")]
RulesOption = Annotated[str | None, typer.Option("--rules", metavar="RULES", help="Only these rules.")]
DaysOption = Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the last N days; 1 is today.")]
PageOption = Annotated[Path, typer.Option(metavar="FILE", help="The page to write.")]
JsonOption = Annotated[bool, typer.Option("--json", help="As JSON, for a program.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace a file that would be refused.")]
FileArgument = Annotated[Path, typer.Argument(metavar="FILE")]
IdArgument = Annotated[int, typer.Argument(metavar="ID")]


class _QuickWithoutOptions(TyperCommand):
    """Takes the defaults as they stand. To check even those, typer would import pydantic, which is slow."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args) if args else []


@app.command(cls=_QuickWithoutOptions)
def stats(
    profile: ProfileOption = None,
    input: InputOption = None,
    display: DisplayOption = None,
    mode: ModeOption = None,
    rules: RulesOption = None,
    days: DaysOption = None,
    everything: Annotated[bool, typer.Option("--all", help="Every table, not only one screen.")] = False,
    json: JsonOption = False,
) -> None:
    """Show your time, your rank, your progress and your weak spots."""
    gc.set_threshold(100_000)  # it makes little garbage, and each collection walks all that the imports made
    from wittyvoice.application.progress import statistics

    found = statistics(profile, _scope(input, display, mode, rules, days))
    if json:
        from wittyvoice.ui.terminal.history_json import print_statistics

        print_statistics(found)
        if found.future_rounds:
            from wittyvoice.ui.wording.history import future_warning

            print(future_warning(found.future_rounds), file=sys.stderr)
    else:
        from wittyvoice.ui.terminal.history import show_statistics

        show_statistics(found, everything=everything)
    gc.freeze()  # likewise for the collections at exit


@app.command()
def report(
    out: PageOption = Path("wittyvoice-report.html"),
    profile: ProfileOption = None,
    input: InputOption = None,
    display: DisplayOption = None,
    mode: ModeOption = None,
    rules: RulesOption = None,
    days: DaysOption = None,
    force: ForceOption = False,
) -> None:
    """Write your progress as one HTML page with charts."""
    from wittyvoice.application.progress import statistics
    from wittyvoice.ui.report.page import render_report
    from wittyvoice.ui.wording.history import empty_message

    found = statistics(profile, _scope(input, display, mode, rules, days))
    _write(out, [render_report(found, date.today())], force)
    if found.empty:
        print(empty_message(found), file=sys.stderr)


@app.command()
def export(
    format: Annotated[
        Format | None, typer.Option(case_sensitive=False, help="Default: json for a .json file, else csv.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: standard output.")] = None,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="Default: every profile.")] = None,
    decimal_comma: Annotated[
        bool, typer.Option("--decimal-comma", help="CSV with semicolons, for a spreadsheet that writes 1,5.")
    ] = False,
    force: ForceOption = False,
) -> None:
    """Write every turn as CSV or JSON."""
    from wittyvoice.application.progress import exported

    pieces, any_turns = exported(profile, out, format, decimal_comma)
    if not any_turns:
        print(tr("No turns yet. Play a round (wittyvoice drill) and they will be here."), file=sys.stderr)
    _write(out, pieces, force)


@rounds_app.callback(invoke_without_command=True)
def rounds(
    context: typer.Context,
    profile: ProfileOption = None,
    mode: ModeOption = None,
    rules: RulesOption = None,
    days: DaysOption = None,
    everything: Annotated[bool, typer.Option("--all", help="Not only the last 30.")] = False,
    json: JsonOption = False,
) -> None:
    """List your rounds, or take a fluke out of the figures."""
    if context.invoked_subcommand is None:
        from wittyvoice.application import progress
        from wittyvoice.ui.terminal.history import LISTED_ROUNDS, show_rounds
        from wittyvoice.ui.terminal.history_json import print_rounds

        last = None if everything or json else LISTED_ROUNDS
        found, total = progress.rounds(profile, _scope(None, None, mode, rules, days), last)
        if json:
            print_rounds(found)
        else:
            show_rounds(found, total)


@rounds_app.command()
def exclude(id: IdArgument) -> None:
    """Take a round out of all figures and records. Its turns are kept."""
    _set_excluded(id, True)


@rounds_app.command()
def restore(id: IdArgument) -> None:
    """Let an excluded round count again."""
    _set_excluded(id, False)


@app.command()
def backup(file: FileArgument, force: ForceOption = False) -> None:
    """Write a copy of every profile's history, even while a game runs."""
    from wittyvoice.application.progress import back_up

    copy = back_up(file, force=force)
    print(
        tr(
            "Wrote {rounds} with {turns} to {file}",
            rounds=n_rounds(copy.rounds),
            turns=n_turns(copy.turns),
            file=file,
        ),
        file=sys.stderr,
    )


@app.command("import")
def import_(
    file: Annotated[Path | None, typer.Argument(metavar="FILE")] = None,
    as_name: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="The name for the file's default or only player."),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take the last import out again.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="With --undo, do not ask.")] = False,
) -> None:
    """Add the rounds of a backup or of another computer's history.db."""
    from wittyvoice.ui.terminal.history_import import run_import, run_undo

    if file is not None and not undo:
        run_import(file, as_name)
    elif undo and file is None and as_name is None:
        run_undo(yes)
    else:
        raise typer.BadParameter(tr("give either a FILE to import, or --undo alone"))


def _scope(
    input: str | None, display: str | None, mode: str | None, rules: str | None, days: int | None
) -> "Scope":
    from wittyvoice.history.analysis.statistics import Scope
    from wittyvoice.play.round_info import DisplayKind, Input, Mode
    from wittyvoice.rules.calls import Rules

    return Scope(
        None if input is None else one_of(Input, input, tr_as("noun", "input")),
        None if display is None else one_of(DisplayKind, display, tr_as("noun", "display")),
        None if mode is None else one_of(Mode, mode, tr_as("noun", "mode")),
        None if rules is None else one_of(Rules, rules, tr_as("noun", "rules")),
        days,
    )


def _set_excluded(round_id: int, excluded: bool) -> None:
    from wittyvoice.history.analysis.round_list import set_excluded
    from wittyvoice.ui.wording.history_rounds import exclusion_sentence

    print(exclusion_sentence(set_excluded(round_id, excluded)))


def _write(out: Path | None, pieces: Iterable[str], force: bool) -> None:
    from wittyvoice.kit.outputs import write_output

    if written := write_output(out, pieces, force=force):
        print(tr("Wrote {written}", written=written), file=sys.stderr)
