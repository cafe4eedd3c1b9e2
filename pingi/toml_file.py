"""What boards and languages share: a small TOML file with a format version and a fixed set of keys."""

import tomllib
from collections.abc import Collection
from typing import Any

from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr

FORMAT = 1


class ContentError(WittyError):
    """The file was read, but what it holds cannot be used."""


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))
    except (ValueError, RecursionError) as error:
        raise ContentError(
            tr("this is not a TOML file: {error}; words go in straight quotes", error=error)
        ) from error


def check_keys(table: dict[str, Any], keys: Collection[str], unknown: str) -> None:
    """`unknown` is the marked message for a `key` that is not among the `keys`."""
    version = table.get("format", FORMAT)
    if str(version).strip() != str(FORMAT):
        raise ContentError(
            tr(
                "'format' is {version!r:.30}, but this release reads only format {format}",
                version=version,
                format=FORMAT,
            )
        )
    for key in table:
        if key not in keys:
            raise ContentError(tr(unknown, key=key, keys=", ".join(keys)))
