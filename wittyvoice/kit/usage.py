"""Puts `--help` and typer's complaints in the player's language.

The commands' docstrings and `help` texts need no marking: `reword` finds them, here and for the catalogues.
"""

import inspect
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import typer.core

from wittyvoice.kit.language import marked, tr

# Typer hands these to gettext.
_ASKED_FOR = (
    marked("Arguments"),
    marked("Options"),
    marked("Commands"),
    marked("required"),
    marked("default: {default}"),
)
# These it builds in English, so they are recognised afterwards. The first that fits is taken.
_COMPLAINTS = (
    marked("Missing command."),
    marked("Missing argument {name}. Choose from: {others}"),
    marked("Missing argument {name}."),
    marked("Missing option {name}."),
    marked("No such command {name}. Did you mean {others}?"),
    marked("No such command {name}."),
    marked("No such option: {name} (Possible options: {others})"),
    marked("No such option: {name}"),
    marked("Option {name} does not take a value."),
    marked("Option {name} requires an argument."),
    marked("Got unexpected extra argument(s) ({others})"),
    marked("Invalid value for {name}: Input should be greater than or equal to {limit}"),
    marked("Invalid value for {name}: Input should be less than or equal to {limit}"),
    marked("Invalid value for {name}: Input should be a valid integer, unable to parse string as an integer"),
    marked("Invalid value for {name}: Input should be a valid number, unable to parse string as a number"),
    marked("Invalid value for {name}: Input should be {others} or {last}"),
    marked("Invalid value for {name}: Value error, {value} is not one of {others}."),
    marked("Invalid value for {name}: {reason}"),
)


def reword(command: Any, word: Callable[[str], str]) -> None:
    """Pass every help text of a built command, and of those under it, through `word`."""
    for owner in (command, *command.params):
        for part in ("help", "epilog", "metavar", "options_metavar", "subcommand_metavar"):
            if text := getattr(owner, part, None):
                setattr(owner, part, word(inspect.cleandoc(text)))
    command.short_help = (command.help or "").partition("\n\n")[0]  # or the list of commands cuts it off
    for argument in command.params:
        if argument.param_type_name == "argument":
            argument.display_type_rich = lambda ctx: None  # a Python type, such as <list[str]>
    command.format_usage = partial(_write_usage, command)
    for below in getattr(command, "commands", {}).values():
        reword(below, word)


def translate_help(command: Any) -> None:
    vars(typer.core)["_"] = lambda text: tr(text) if text in _ASKED_FOR else text
    reword(command, tr)


def complaint(english: str) -> str:
    """Typer's message about bad arguments. One that we do not know stays in English."""
    english = " ".join(map(str.strip, english.splitlines()))
    for known in _COMPLAINTS:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(known))
        if found := re.fullmatch(pattern, english):
            return tr(known, **found.groupdict())
    return english


def _write_usage(command: Any, context: Any, formatter: Any) -> None:
    command.get_help_option(context).help = tr("Show this message and exit.")  # made only once it is needed
    pieces = " ".join(command.collect_usage_pieces(context))
    formatter.write_usage(context.command_path, pieces, prefix=tr("Usage:") + " ")
