"""What a test needs of the computer that it runs on."""

import os

import pytest


def require(missing):
    """Skips for the reason given, except in CI, where nothing may go untested."""
    if missing:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(missing)


def set_variables(monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
