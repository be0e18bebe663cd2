"""One game with the assistant: its clues so far, and the words that were struck out."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from solver import SolverError, guessing
from solver._json_forms import Json, of_advice


@dataclass
class Consultation:
    """`options` are those of `guessing.assistant`."""

    game: str
    options: dict[str, Any]
    top: int | None
    uses_all: bool
    struck: list[str] = field(default_factory=list)
    history: list[Any] = field(default_factory=list)

    @cached_property
    def assistant(self) -> guessing.Assistant:
        return self._made(self.uses_all, self.struck)

    def _made(self, uses_all: bool, struck: list[str]) -> guessing.Assistant:
        everything = {"targets": self.options["guesses"]} if uses_all and self.has_larger else {}
        return guessing.assistant(**self.options | everything, exclude=struck)

    @property
    def has_larger(self) -> bool:
        """Whether some allowed guesses are not targets. Of the bundled words, all are."""
        return "targets" in self.options and self.options["targets"] != self.options["guesses"]

    def add(self, text: str) -> None:
        self._go_to([*self.history, text])

    def undo(self, number: str | None) -> None:
        count = len(self.history)
        if not count:
            raise SolverError("there is nothing to undo")
        if number is not None and number not in map(str, range(1, count + 1)):
            raise SolverError(f"undo takes the number of a guess, from 1 to {count}")
        at = int(number or count)
        before, later = self.history[: at - 1], self.history[at:]
        # A board that is solved has no reply to the guesses after that.
        is_several = self.options["boards"] > 1
        if is_several and later and self.history[at - 1][1].count(None) < later[0][1].count(None):
            raise SolverError(f"guess {at} solved a board: undo the later guesses first")
        self._go_to(before + later)

    def mend(self, slip: guessing.Slip) -> None:
        history = list(self.history)
        guess, reply = history[slip.turn]
        if self.options["boards"] > 1:
            history[slip.turn] = guess, (*reply[: slip.board], slip.meant, *reply[slip.board + 1 :])
        else:
            history[slip.turn] = guess, slip.meant
        self._go_to(history)

    def _go_to(self, history: list[Any]) -> None:
        self.history = list(self.assistant.advise(history, top=0).history)

    def unknown(self, words: Iterable[str]) -> list[str]:
        known = {*self.assistant.advise(top=0).chances, *(self.options["guesses"] or ())}
        return [word for word in words if guessing.tidy(word) not in known]

    def strike(self, words: Iterable[str]) -> None:
        struck = [*self.struck, *words]
        self.assistant, self.struck = self._made(self.uses_all, struck), struck

    def use_all(self) -> None:
        self.assistant, self.uses_all = self._made(True, self.struck), True

    def advise(self) -> tuple[guessing.Advice, list[str]]:
        """With the allowed guesses that fit too, on boards with one target left or none."""
        advice = self.assistant.advise(self.history, top=self.top)
        narrow = [at for at, left in enumerate(advice.boards) if len(left) < 2]
        if self.uses_all or not self.has_larger or not narrow:
            return advice, []
        wider = self._made(True, self.struck).advise(self.history, top=0)
        larger = [
            word for at in narrow for word in wider.boards[at] if word not in advice.boards[at]
        ]
        return replace(advice, slips=advice.slips if larger else wider.slips), larger

    def document(self) -> Json:
        advice, larger = self.advise()
        if all(advice.boards) or not larger:
            return of_advice(advice) | {"in_larger_list": []}
        return of_advice(advice) | {"in_larger_list": larger, "suspects": []}
