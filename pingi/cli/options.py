"""The options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from pingi.players import FamilyColour, Participant, first_players, parse_players
from pingi.rules import LEAST_FAMILIES, Family
from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr

PlayersOption = Annotated[
    int | None, typer.Option(min=LEAST_FAMILIES, max=len(Family), metavar="N", help="How many families play.")
]
ColoursOption = Annotated[
    str | None,
    typer.Option(
        "--families",
        metavar="LIST",
        help=f"Which families play, in order, each with a child's name if you like: red:Mia,blue. "
        f"Of {', '.join(FamilyColour)}.",
    ),
]
BoardOption = Annotated[str, typer.Option(metavar="NAME|FILE", help="standard, bedtime or a board file.")]
SeedOption = Annotated[int | None, typer.Option(metavar="S", help="The same seed gives the same rolls.")]
VoiceOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="The narrator for this time; see: pingi voice list.")
]
VolumeOption = Annotated[
    int | None, typer.Option(min=0, max=100, metavar="N", help="Loudness in percent; remembered.")
]
NarrationOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE.wav", help="Write the speech here instead of the speaker, without waiting."),
]


def players_from(count: int | None, families: str | None) -> tuple[Participant, ...]:
    """Those that `--players` and `--families` ask for; none if neither is given."""
    if families is None:
        return first_players(count or 0)
    try:
        players = parse_players(families)
    except ValueError as error:
        raise WittyError(
            tr(
                "--families takes two to four of {familycolour}, each once, not {families!r:.80}",
                familycolour=", ".join(FamilyColour),
                families=families,
            )
        ) from error
    if count not in (None, len(players)):
        raise WittyError(
            tr(
                "--families names {count}, but --players is {other_count}; give one of them",
                count=len(players),
                other_count=count,
            )
        )
    return players
