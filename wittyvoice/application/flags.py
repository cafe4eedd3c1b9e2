"""What the command line chose for one run. It imports little, so that `--help` stays quick."""

from dataclasses import dataclass
from pathlib import Path

from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr


@dataclass(frozen=True)
class Flags:
    """What is None comes from the settings."""

    profile: str | None = None
    device: str | None = None
    model: Path | None = None
    no_verifier: bool = False
    keys: bool | None = None
    events: Path | None = None
    hands_free: bool | None = None

    def __post_init__(self) -> None:
        if self.keys and self.hands_free:
            raise WittyError(tr("--hands-free is played by voice, so it does not go with --keys"))
