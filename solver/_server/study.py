"""The position that a request describes, and what it is to be studied with."""

from dataclasses import dataclass, replace

from solver import Board, Position, Rack, Record, SolverError, _json_forms as forms, cgp, gcg
from solver._front import slips
from solver._json_forms import Json
from solver._server.notes import noting
from solver._server.questions import Where
from solver._server.shelf import Shelf, Table

MOST_BLANKS = 4  # With more, the plays run into millions.


@dataclass(frozen=True)
class Study:
    position: Position
    table: Table
    record: Record | None
    notes: list[str]

    @property
    def about(self) -> Json:
        """The keys that every answer about a position has."""
        return {"lexicon": self.table.word_list.label, "notes": self.notes}

    def board(self, shelf: Shelf) -> Json:
        key = {"rules_key": shelf.key_of(self.position.rules)}
        return forms.of_board(self.position) | key | self.about

    def check_rack(self) -> None:
        if not self.position.rack:
            raise SolverError("the rack is empty: give your tiles as `rack`, such as AEINRS?")
        check_blanks(self.position.rack)


def check_blanks(rack: Rack) -> None:
    if rack.count("?") > MOST_BLANKS:
        raise SolverError(f"the server takes a rack with at most {MOST_BLANKS} blanks")


def study_of(shelf: Shelf, where: Where) -> Study:
    if where.cgp is not None and where.gcg is not None:
        raise SolverError("give cgp or gcg, not both")
    if where.turn is not None and where.gcg is None:
        raise SolverError("turn needs a game: give gcg")
    rules, record, hint = shelf.rules(where.rules), None, None
    with noting() as notes:
        if where.gcg is not None:
            record = gcg.loads(where.gcg, rules)
            position = record.position(len(record.turns) + 1 if where.turn is None else where.turn)
            hint = record.lexicon
        elif where.cgp is not None:
            position, hint = cgp.loads(where.cgp, rules), cgp.lexicon_name(where.cgp)
        else:
            position = Position(Board(rules or shelf.default_rules), Rack())
        if where.rack is not None:
            position = replace(position, rack=Rack.parse(where.rack, position.rules))
        table = shelf.table(position.rules, where.lexicon, where.exclude, hint)
    notes += slips.in_tiles(position)
    if record is None:
        notes += slips.in_words(position, table.solver, table.word_list)
    return Study(position, table, record, notes)
