"""Runs a command in this process, which spares the tests Python's start and every import."""

import importlib
import io
import signal
import sys
from subprocess import CompletedProcess

import pytest
from typer.testing import CliRunner

from wittyvoice.cli.main import app
from wittyvoice.kit.running import run

_APPS = {"wittyvoice": "wittyvoice.cli.main", "pingi": "pingi.cli.commands"}


def wittyvoice(*arguments):
    """Its errors are raised."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def as_in_a_shell(program, *arguments, **variables):
    """With no input. Its errors are lines and a status, as `subprocess.run` would give them."""
    output, messages = (io.TextIOWrapper(io.BytesIO(), "utf-8") for _ in range(2))
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ended:
        for name, value in variables.items():
            patch.setenv(name, value)
        for name, value in {"stdin": io.StringIO(), "stdout": output, "stderr": messages}.items():
            patch.setattr(sys, name, value)
        patch.setattr(sys, "argv", [program, *map(str, arguments)])
        patch.setattr(signal, "signal", lambda *_: None)
        run(importlib.import_module(_APPS[program]).app, program)
    output.seek(0)
    messages.seek(0)
    return CompletedProcess(arguments, ended.value.code, output.read(), messages.read())
