"""Questions about one position: its plays, one move, and the best move."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Event

from fastapi import APIRouter, Request

from solver import Analysis, Exchange, IllegalMoveError, Rack, SolverError, _json_forms as forms
from solver._json_forms import Json
from solver._server import answers, questions
from solver._server.house import TheHouse
from solver._server.jobs import THREADS, JsonLines
from solver._server.shelf import Shelf
from solver._server.study import Study, study_of

INFERENCE_SHARE = 0.25  # of the time, at most

router = APIRouter(tags=["positions"])


@router.post("/position", response_model=answers.Board)
def position(house: TheHouse, asked: questions.Where) -> Json:
    """The tiles on the board, the scores and the unseen tiles."""
    return study_of(house.shelf, asked).board(house.shelf)


@router.post("/plays", response_model=answers.Plays)
def plays(house: TheHouse, asked: questions.PlaysQuestion) -> Json:
    """The best plays by score, or the best moves by equity, as `tilewright best` gives them."""
    study = study_of(house.shelf, asked)
    study.check_rack()
    position, solver = study.position, study.table.solver
    found = solver.plays(position.board, position.rack)
    if asked.by == "score":
        return forms.of_plays(position, found[: asked.top], len(found)) | study.about
    return (
        forms.of_ranking(position, solver.rank(position, limit=asked.top), len(found)) | study.about
    )


@router.post("/check", response_model=answers.Verdict)
def check(house: TheHouse, asked: questions.CheckQuestion) -> Json:
    """What a move scores, and whether it may be made. An empty rack may hold any tiles."""
    study = study_of(house.shelf, asked)
    board, rack, word_list = study.position.board, study.position.rack, study.table.word_list
    verdict: Json = {"is_legal": True, "reason": None, "unknown_words": (), "move": None}
    try:
        move = asked.move_on(board, rack)
        verdict["move"] = forms.of_move(move, rack or Rack(move.spent))
        study.table.refereed.check(board, move)
        holding = replace(study.position, rack=Rack(move.spent))
        if isinstance(move, Exchange) and not holding.can_exchange(len(move.tiles)):
            raise IllegalMoveError(f"the bag holds too few tiles for {move}")
        words = (each.word for each in board.breakdown(move).words)
        study.notes.extend(filter(None, [word_list.tell_wide_only(words)]))
    except IllegalMoveError as error:
        verdict |= {"is_legal": False, "reason": str(error), "unknown_words": error.unknown_words}
    return verdict | study.about


@router.post("/analysis", response_model=answers.Analysis)
async def analysis(house: TheHouse, request: Request, asked: questions.AnalysisQuestion) -> Json:
    """The moves most likely to win, as `tilewright analyze` gives them."""
    return await house.jobs.result(request, partial(_analyze, house.shelf, asked))


@router.post("/analysis/stream", response_class=JsonLines, responses=JsonLines.of(answers.Analysis))
async def analysis_stream(
    house: TheHouse, request: Request, asked: questions.AnalysisQuestion
) -> JsonLines:
    """The same, with a line of JSON each time that it improves. Hang up to stop it."""
    return await house.jobs.stream(request, partial(_analyze, house.shelf, asked))


def _analyze(
    shelf: Shelf, asked: questions.AnalysisQuestion, report: Callable[[Json], object], stop: Event
) -> Json:
    study = _with_other_rack(study_of(shelf, asked), asked)
    study.check_rack()
    position, seconds, inference = study.position, asked.seconds, None
    solver = study.table.refereed if asked.moves else study.table.solver
    if not (position.board.is_empty or any(position.scores)):
        study.notes.append("the scores are taken to be level")
    if asked.infer:
        if study.record is None or asked.other_rack is not None:
            raise SolverError("infer needs a game from gcg, and no other_rack")
        share = INFERENCE_SHARE * seconds
        inference = solver.infer(study.record, asked.turn, seconds=share, jobs=THREADS, stop=stop)
        seconds -= share

    def form(found: Analysis) -> Json:
        return forms.of_analysis(position, found) | study.about

    found = solver.analyze(
        position,
        seconds=seconds,
        candidates=asked.candidates,
        moves=asked.moves,
        seed=asked.seed,
        jobs=THREADS,
        progress=lambda so_far: report(form(so_far)),
        stop=stop,
        inference=inference,
    )
    return form(found)


def _with_other_rack(study: Study, asked: questions.AnalysisQuestion) -> Study:
    """A CGP's second rack is usually hindsight, where a record's is what the mover had seen."""
    position, known = study.position, asked.other_rack
    if len(position.scores) != 2:
        return study
    if known is None and asked.cgp and position.bag_size and position.other_racks[0]:
        given, known = position.other_racks[0], ""
        study.notes.append(f"the other rack is taken as unknown: to use {given}, give other_rack")
    if known is None:
        return study
    others = (Rack.parse(known, position.rules),)
    return replace(study, position=replace(position, other_racks=others))
