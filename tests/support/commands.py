"""Runs a command in this process."""

from typer.testing import CliRunner

from wittyvoice.cli.main import app


def wittyvoice(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
