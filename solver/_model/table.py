"""Results as columns, for data frames and notebooks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any, SupportsIndex, TypeVar, overload

from lexicon._pickles import public
from solver._model.drawing import showable
from solver._model.move import Exchange, Move, Pass, Play, main_word
from solver._model.rack import Rack
from solver._support.errors import SolverError, quoted

Row = TypeVar("Row")
Columns = Mapping[str, Callable[[], list[Any]]]  # how to make each

SHOWN_ROWS = 25
_ALSO_IN_THE_MOVE = ("square", "word", "row", "col", "is_down")


class Tabular:
    """A result that `table` takes, and that shows as a table in Jupyter."""

    __slots__ = ()

    def _columns(self) -> Columns:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        columns = self._columns()
        return as_html({k: columns[k]() for k in columns if k not in _ALSO_IN_THE_MOVE})


@public
def table(results: Tabular | Iterable[object]) -> dict[str, list[Any]]:
    """A list for each column, of plain numbers and text, ready for pandas, Polars or NumPy.

    It takes plays, a ranking, any analysis, a review or a match, or some rows of one of those.
    A column is made when it is first read.
    """
    if isinstance(results, Tabular):
        return _Table(results._columns())
    if isinstance(results, str | Mapping) or not isinstance(results, Iterable):
        raise SolverError(
            f"a table is made from plays, a ranking, an analysis, a review or a match, "
            f"not {quoted(results)}"
        )
    return _Table(columns_of(list(results)))


def columns_of(rows: Sequence[Any], kind: type | None = None) -> Columns:
    """For moves, or for instances of one dataclass. `kind` names the columns if there are none."""
    if kind is None and all(isinstance(row, Move) for row in rows):
        return play_columns(rows)
    kind = kind or type(rows[0])
    if not is_dataclass(kind) or not all(isinstance(row, kind) for row in rows):
        kinds = ", ".join(sorted({type(row).__name__ for row in rows}))
        raise SolverError(f"the rows of a table are moves or results of one kind, not {kinds}")
    columns: dict[str, Callable[[], list[Any]]] = {}
    for name in [each.name for each in fields(kind) if each.repr]:
        if name == "move":
            columns |= _move_columns([row.move for row in rows])
        else:
            columns[name] = _column(rows, lambda row, name=name: _plain(getattr(row, name)))
    return columns


def play_columns(moves: Sequence[Move], rack: Rack | None = None) -> Columns:
    """The specification of the compiled columns. Leaves are known only with a rack."""
    leaves = {} if rack is None else {"leave": _column(moves, lambda m: str(rack.without(m)))}
    return {
        **_move_columns(moves),
        **leaves,
        "tiles": _column(moves, lambda move: len(move.spent)),
        "row": _column(moves, lambda play: main_word(play)[0].row, Play),
        "col": _column(moves, lambda play: main_word(play)[0].col, Play),
        "is_down": _column(moves, lambda play: play.is_down, Play),
    }


def _move_columns(moves: Sequence[Move | None]) -> Columns:
    return {
        "move": _column(moves, str, Move),
        "score": _column(moves, lambda move: move.score, Move),
        "square": _column(moves, lambda play: play.square, Play),
        "word": _column(moves, lambda play: play.word, Play),
    }


def _column(
    rows: Sequence[Any], value: Callable[..., Any], kind: Any = object
) -> Callable[[], list[Any]]:
    return lambda: [value(row) if isinstance(row, kind) else None for row in rows]


def _plain(value: object) -> object:
    if isinstance(value, Play | Exchange | Pass | Rack):
        return str(value)
    if isinstance(value, tuple) and not any(isinstance(each, int | float) for each in value):
        return ", ".join(map(str, value))
    return value


class Rows(list[Row], Tabular):
    """A list that knows its columns, as do its slices. It pickles as a plain list."""

    def __init__(
        self, rows: Iterable[Row], columns: Callable[[Sequence[Any]], Columns] = columns_of
    ) -> None:
        super().__init__(rows)
        self._columns_of, self._own = columns, tuple(self)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Row: ...

    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return Rows(super().__getitem__(index), self._fitting_columns())
        return super().__getitem__(index)

    def _columns(self) -> Columns:
        return self._fitting_columns()(list(self))

    def _fitting_columns(self) -> Callable[[Sequence[Any]], Columns]:
        """A row that was added later may be of another kind, or from another rack."""
        is_own = set(map(id, self)) <= set(map(id, self._own))
        return self._columns_of if is_own else columns_of

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _whole(method: Callable[..., Any]) -> Any:
    """A method of `dict` that needs the columns made."""

    @wraps(method)
    def with_columns(*arguments: Any) -> Any:
        for each in arguments:
            for name in each if isinstance(each, _Table) else ():
                each[name]
        return method(*arguments)

    return with_columns


class _Unmade:
    def __init__(self, make: Callable[[], list[Any]]) -> None:
        self.make = make


class _Table(dict[str, Any]):
    def __init__(self, columns: Columns) -> None:
        super().__init__({name: _Unmade(make) for name, make in columns.items()})

    def __getitem__(self, name: str) -> Any:
        if isinstance(column := super().__getitem__(name), _Unmade):
            column = self[name] = column.make()
        return column

    def __iter__(self) -> Iterator[str]:
        # Overriding this makes `dict(table)` and `**table` read through `__getitem__`.
        return super().__iter__()

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    items, values, copy = _whole(dict.items), _whole(dict.values), _whole(dict.copy)
    pop, popitem, setdefault = _whole(dict.pop), _whole(dict.popitem), _whole(dict.setdefault)
    __eq__, __ne__, __repr__ = _whole(dict.__eq__), _whole(dict.__ne__), _whole(dict.__repr__)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    def _repr_html_(self) -> str:
        return as_html(self)


def as_html(columns: Mapping[str, Sequence[object]]) -> str:
    """The first rows. The classes stop a notebook from reading dollar signs as mathematics."""
    from html import escape

    def line(tag: str, cells: Iterable[object]) -> str:
        texts = (escape(showable(_shown(cell))) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"

    count = max(map(len, columns.values()), default=0)
    rows = zip(*(column[:SHOWN_ROWS] for column in columns.values()), strict=False)
    more = f"<p>The first {SHOWN_ROWS} of {count:,} rows</p>" if count > SHOWN_ROWS else ""
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><table><thead>{line("th", columns)}</thead>'
        f"<tbody>{''.join(line('td', row) for row in rows)}</tbody></table>{more}</div>"
    )


def _shown(cell: object) -> str:
    if isinstance(cell, tuple):
        return " to ".join(map(_shown, cell))
    return "" if cell is None else str(round(cell, 3) if isinstance(cell, float) else cell)
