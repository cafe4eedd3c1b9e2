"""`wittyvoice profile`."""

from typing import Annotated

import typer

from wittyvoice.kit.language import tr
from wittyvoice.ui.wording.numbers import n_turns

app = typer.Typer(name="profile", rich_markup_mode=None)

NameArgument = Annotated[str, typer.Argument(metavar="NAME")]


@app.callback(invoke_without_command=True)
def profile(context: typer.Context) -> None:
    """List, choose, rename or delete the players' profiles."""
    if context.invoked_subcommand is None:
        list_()


@app.command("list")
def list_() -> None:
    """List the profiles; * marks the current one."""
    from wittyvoice.history.storage.profiles import list_profiles
    from wittyvoice.ui.terminal.history import show_profiles

    show_profiles(list_profiles())


@app.command()
def use(name: NameArgument) -> None:
    """Play as NAME from now on. A new name makes a new profile."""
    from wittyvoice.history.storage.profiles import listed_name, use_profile

    chosen = use_profile(name)
    print(
        tr(
            "Now playing as {name} ({n_turns} so far).",
            name=listed_name(chosen.name),
            n_turns=n_turns(chosen.turns),
        )
    )


@app.command()
def rename(
    old: Annotated[str, typer.Argument(metavar="OLD")], new: Annotated[str, typer.Argument(metavar="NEW")]
) -> None:
    """Give a profile another name, with its history and its voice."""
    from wittyvoice.application.profiles import rename_profile

    print(tr("{name} is now called {new}.", name=rename_profile(old, new).name, new=new.strip()))


@app.command()
def delete(
    name: NameArgument, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False
) -> None:
    """Erase a profile's turns, records and calibration for good."""
    from wittyvoice.application.profiles import delete_profile, find_with_voice
    from wittyvoice.history.storage.profiles import listed_name
    from wittyvoice.kit.keys import confirm_erasing

    found = find_with_voice(name)
    what = tr(
        "{name} with {n_turns}, its records and its calibration",
        name=listed_name(found.name),
        n_turns=n_turns(found.turns),
    )
    if not yes:
        confirm_erasing(what)
    delete_profile(name)
    print(tr("Deleted {what}.", what=what))
