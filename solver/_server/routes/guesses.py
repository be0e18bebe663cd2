"""The assistant for Wordle and the other guessing games."""

from functools import lru_cache
from typing import Any

from fastapi import APIRouter, Request

import lexicon
from solver import _json_forms as forms, guessing
from solver._json_forms import Json
from solver._server import answers, questions
from solver._server.house import TheHouse

FEEDBACK = {
    "wordle": guessing.wordle,
    "jotto": guessing.jotto,
    "mastermind": guessing.mastermind,
    "bulls": guessing.bulls_and_cows,
}

router = APIRouter(prefix="/guesses", tags=["guesses"])


@router.post("", response_model=answers.Advice)
async def advise(house: TheHouse, request: Request, asked: questions.GuessQuestion) -> Json:
    """What fits the clues, and what to guess next, as `tilewright guess help` answers."""

    def work(*_: object) -> Json:
        history: list[tuple[str, str] | str] = [(clue.guess, clue.reply) for clue in asked.clues]
        assistant = _assistant(
            lexicon.lists.changes("standard"),
            feedback=FEEDBACK[asked.game],
            exclude=tuple(asked.exclude),
            **asked.model_dump(include={"length", "boards", "mode", "show_slurs"}),
        )
        advice = assistant.advise([*history, asked.text], top=asked.top)
        return forms.of_advice(advice, most_words=asked.listed)

    return await house.jobs.result(request, work)


@lru_cache(maxsize=4)
def _assistant(kept: object, **options: Any) -> guessing.Assistant:
    """One is made anew when the changes that the user has `kept` to the list are different."""
    return guessing.assistant(**options)
