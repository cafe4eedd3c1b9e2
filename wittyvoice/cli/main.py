"""The `wittyvoice` command. Its modules import the heavy libraries only when a command runs."""

import sys

from wittyvoice.cli import devices, games, hearing, history, profiles
from wittyvoice.kit.running import command_group, run

app = command_group(epilog="wittyvoice --version shows the version.")
app.callback(invoke_without_command=True)(games.start)
for commands in (games, history, profiles, hearing, devices):
    app.add_typer(commands.app)


def main() -> None:
    if sys.argv[1:] == ["--version"]:
        from importlib.metadata import version

        print(f"wittyvoice {version('wittyvoice')}")
    else:
        run(app, "wittyvoice")
