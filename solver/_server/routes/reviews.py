"""Reviews of whole games."""

from collections.abc import Callable
from functools import partial
from threading import Event

from fastapi import APIRouter, Request

from solver import Record, SolverError, _json_forms as forms, gcg, render, review
from solver._front import computer
from solver._json_forms import Json
from solver._server import answers, questions
from solver._server.house import House, TheHouse
from solver._server.jobs import THREADS, JsonLines
from solver._server.notes import noting
from solver._server.study import check_blanks

MOST_TURNS = 300

router = APIRouter(prefix="/reviews", tags=["reviews"])


@router.post("", response_model=answers.Review)
async def review_game(house: TheHouse, request: Request, asked: questions.ReviewQuestion) -> Json:
    """Weigh every turn, as `tilewright review` does. In a game that goes on, only your own."""
    return await house.jobs.result(request, partial(_review, house, asked))


@router.post(
    "/stream",
    response_class=JsonLines,
    responses=JsonLines.of(answers.ReviewProgress | answers.Review),
)
async def review_stream(
    house: TheHouse, request: Request, asked: questions.ReviewQuestion
) -> JsonLines:
    """The same, after a line of JSON for each step of progress. Hang up to stop it."""
    return await house.jobs.stream(request, partial(_review, house, asked))


def _record(house: House, asked: questions.ReviewQuestion) -> Record:
    if asked.gcg is not None and asked.id is None:
        return gcg.loads(asked.gcg, house.shelf.rules(asked.rules))
    if asked.id is None or (asked.gcg, asked.rules) != (None, None):
        raise SolverError("give either gcg, or the id of a saved game, which has its own rules")
    saved = house.folder.open(asked.id)
    return computer.as_seen(saved.record) if saved.is_dealt else saved.record


def _review(
    house: House, asked: questions.ReviewQuestion, report: Callable[[Json], object], stop: Event
) -> Json:
    with noting() as notes:
        record = _record(house, asked)
        table = house.shelf.table(record.rules, asked.lexicon, hint=record.lexicon)
    if (total := len(record.turns)) > MOST_TURNS:
        raise SolverError(
            f"the server reviews at most {MOST_TURNS} turns, and this game has {total:,}"
        )
    for turn in record.turns:
        check_blanks(turn.rack)
    found = review(
        table.solver,
        record,
        **asked.model_dump(include={"iterations", "seconds", "seed"}),
        progress=lambda turn: report({"done": turn.number, "total": total}),
        stop=stop,
        jobs=THREADS,
    )
    found, wide_only = table.word_list.judged(found)
    notes += filter(None, [table.word_list.tell_wide_only(wide_only)])
    return forms.of_review(found) | {
        "wide_only": wide_only,
        "interrupted": found.was_interrupted,
        "notes": notes,
        "html": render.html(found),
        "gcg": gcg.dumps(found.annotated),
    }
