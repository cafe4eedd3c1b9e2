"""The board and the die, in plain letters."""

import typer

from pingi.board import BLUE, PIP_PLACES, Board, Face, Ice
from pingi.rules import Family, Game, Move, Penguin
from wittyvoice.kit.language import marked, tr, tr_count

COLOURS = {Family.RED: "red", Family.YELLOW: "yellow", Family.GREEN: "green", Family.PURPLE: "magenta"}
MARKS = {Ice.PLAIN: " ", Ice.CRUMBLY: "x", Ice.WHALE: "w"}
LEGEND = marked("R1 is the first red penguin. (x  ) is a crumbly floe, and (w  ) one that shows a whale.")


# A field as the end of a move, with the "to" that other languages bend.
TO_FLOE_AFTER_START = {
    Ice.PLAIN: marked("to floe {floe} after the start"),
    Ice.CRUMBLY: marked("to crumbly floe {floe} after the start"),
    Ice.WHALE: marked("to whale floe {floe} after the start"),
}
TO_FLOE_AFTER_ICEBERG = {
    Ice.PLAIN: marked("to floe {floe} after iceberg {iceberg}"),
    Ice.CRUMBLY: marked("to crumbly floe {floe} after iceberg {iceberg}"),
    Ice.WHALE: marked("to whale floe {floe} after iceberg {iceberg}"),
}


def penguin_name(penguin: Penguin) -> str:
    return typer.style(f"{penguin.family[0].upper()}{penguin.number + 1}", COLOURS[penguin.family], bold=True)


def _destination(board: Board, field: int) -> str:
    if board.is_floe(field):
        shore = board.iceberg_behind(field)
        wordings = TO_FLOE_AFTER_ICEBERG if shore else TO_FLOE_AFTER_START
        return tr(wordings[board.fields[field]], floe=field - shore, iceberg=board.shores.index(shore))
    if field == board.pole:
        return tr("to the South Pole")
    return tr("to iceberg {iceberg}", iceberg=board.shores.index(field)) if field else tr("to the start")


def describe_move(game: Game, face: Face, move: Move) -> str:
    mover, after = game.mover(move), game.play(face, move).game
    penguin, there = penguin_name(mover), _destination(game.board, after.places[mover])
    text = (
        tr("{penguin} swims {there}", penguin=penguin, there=there)
        if move.swim
        else tr("{penguin} hops {there}", penguin=penguin, there=there)
    )
    sent_back = [penguin_name(other) for other in game.places if after.places[other] < game.places[other]]
    if not sent_back:
        return text
    penguins = tr(" and ").join(sent_back)
    return tr_count(
        "{move}, and {penguins} must go back",
        "{move}, and {penguins} must go back",
        len(sent_back),
        move=text,
        penguins=penguins,
    )


def board_picture(game: Game) -> str:
    def standing_on(field: int) -> str:
        return " ".join(penguin_name(penguin) for penguin, place in game.places.items() if place == field)

    board, rows = game.board, []
    for line, shore in enumerate(board.shores):
        name = {0: tr("Start"), board.pole: tr("South Pole")}.get(shore, tr("Iceberg {line}", line=line))
        rows.append(f"  {name:<10} {standing_on(shore)}".rstrip())
        if shore != board.pole:
            fields = range(shore + 1, board.shores[line + 1])
            floes = (f"({MARKS[board.fields[field]]}{standing_on(field) or '  '})" for field in fields)
            water = "~~ orca ~~" if line == game.orca_line else "~~~~~~~~~~"
            rows.append(f"     {typer.style(water, 'blue', bold=True)}  {' '.join(floes)}")
    return "\n".join(("", *rows, ""))


def die_picture(face: Face) -> str:
    if face == BLUE:
        rows = [typer.style(" ~~~~~~~ ", "white", "blue")] * 3
    else:
        rows = [
            "".join(" O " if (across, down) in PIP_PLACES[face] else "   " for across in (-1, 0, 1))
            for down in (-1, 0, 1)
        ]
    return "\n".join(("  .---------.", *(f"  |{row}|" for row in rows), "  '---------'"))
