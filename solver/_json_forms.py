"""Moves and results as JSON, for the command and any other front. Keys are only ever added."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, fields
from itertools import accumulate, islice
from math import isfinite
from typing import TYPE_CHECKING, Any

from solver import cgp
from solver._model.move import Move, Placement, Play
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.rules import Rules
from solver._model.tiles import BLANK, write_tile

if TYPE_CHECKING:
    from solver._analysis.analysis import Analysis
    from solver._analysis.endgame import EndgameResult
    from solver._analysis.inference import Inference
    from solver._analysis.pre_endgame import PreEndgame
    from solver._analysis.simulation import Simulation
    from solver._engine.equity import Choice
    from solver._games.game import Game
    from solver._games.match_result import MatchResult
    from solver._model.record import Record
    from solver._model.turns import Event
    from solver._reviews.review import Review, TurnReview
    from solver.guessing import Advice

Json = dict[str, Any]


def of_move(move: Move, rack: Rack) -> Json:
    form = {"kind": type(move).__name__.lower(), "move": str(move), "score": move.score}
    form["leave"] = str(rack.without(move))
    if not isinstance(move, Play):
        return form
    return form | {
        "square": move.square,
        "word": move.word,
        "direction": "down" if move.is_down else "across",
        "is_bingo": move.is_bingo,
        "cross_words": [asdict(word) for word in move.board.breakdown(move).words[1:]],
        "placements": _placed(move.placements),
    }


def of_position(position: Position) -> Json:
    return {
        "rules": position.rules.name,
        "cgp": cgp.dumps(position),
        "rack": str(position.rack),
        "unseen": str(position.unseen),
        "bag_size": position.bag_size,
    }


def of_plays(position: Position, plays: Sequence[Play], count: int) -> Json:
    """`count` is of all the plays, listed or not."""
    listed = [of_move(play, position.rack) for play in plays]
    return of_position(position) | {"count": count, "plays": listed}


def of_ranking(position: Position, choices: Sequence[Choice], count: int) -> Json:
    moves = [of_move(each.move, position.rack) | {"equity": each.equity} for each in choices]
    return of_position(position) | {"count": count, "moves": moves}


def of_simulation(position: Position, result: Simulation) -> Json:
    return _of_candidates(position, result) | {"iterations": result.iterations}


def of_pre_endgame(position: Position, result: PreEndgame) -> Json:
    form = _of_candidates(position, result)
    for row, each in zip(form["candidates"], result, strict=True):
        row["win_chance"] = each.win_chance
        row["losing_draws"] = [
            _fields(draw)
            | {"tiles": str(Rack(draw.tiles)), "reply": draw.reply and str(draw.reply)}
            for draw in each.losing_draws
        ]
    proof = {"is_exact": all(each.is_exact for each in result)}
    return form | proof | {"is_best_proven": result.is_best_proven, "considered": result.considered}


def of_endgame(position: Position, result: EndgameResult) -> Json:
    def of_line(line: EndgameResult) -> Json:
        racks, moves = [position.rack, position.unseen], []
        for ply, move in enumerate(line.moves):
            moves.append(of_move(move, racks[ply % 2]))
            racks[ply % 2] = racks[ply % 2].without(move)
        return {"spread": line.spread, "moves": moves, "is_exact": line.is_exact}

    others = [{"move": str(each.move)} | of_line(each) for each in result.alternatives]
    more = {"interrupted": result.was_interrupted, "is_decided": result.is_decided}
    return of_position(position) | of_line(result) | more | {"alternatives": others}


def of_inference(inference: Inference, limit: int) -> Json:
    tiles = dict.fromkeys(inference.position.unseen)
    return of_position(inference.position) | {
        "size": inference.size,
        "known": str(inference.known),
        "is_complete": inference.is_complete,
        "interrupted": inference.was_interrupted,
        "tiles": [
            {"tile": tile, "chance": inference.chance([tile]), "prior": inference.prior([tile])}
            for tile in tiles
        ],
        "leaves": [
            {"leave": str(leave), "chance": chance, "prior": inference.prior(leave)}
            for leave, chance in inference.leaves(limit)
        ],
    }


def of_analysis(position: Position, analysis: Analysis) -> Json:
    """What every method gives, with the keys of the method's own form added."""
    form = _of_candidates(position, analysis)
    details: Any = analysis.details
    if details is not None:
        writers = {
            "simulation": of_simulation,
            "pre_endgame": of_pre_endgame,
            "endgame": of_endgame,
        }
        writer: Any = writers[analysis.method]
        own = writer(position, details)
        for common, more in zip(form["candidates"], own.pop("candidates", ()), strict=False):
            common |= more
        form = own | form
    proof = {"is_exact": analysis.is_exact, "is_best_proven": analysis.is_best_proven}
    return {"method": analysis.method} | form | proof


def _of_candidates(position: Position, result: Analysis | PreEndgame | Simulation) -> Json:
    candidates = [_fields(each) | of_move(each.move, position.rack) for each in result.candidates]
    return of_position(position) | {"interrupted": result.was_interrupted, "candidates": candidates}


def of_game(game: Game) -> Json:
    """As its mover may see it, so without the seed, which decides every draw."""
    return {
        "players": game.players,
        "scores": game.scores,
        "is_over": game.is_over,
        "winners": game.winners,
        "moves": [str(move) for move in game.moves],
        "cgp": cgp.dumps(game.position),
    }


def turn_numbers(record: Record) -> list[int]:
    """For each event, the number of the turn that it is or follows."""
    from solver._model.turns import TURN_KINDS

    return list(accumulate(int(event.kind in TURN_KINDS) for event in record.events))


def described(event: Event) -> str:
    if event.move is not None:
        return str(event.move)
    return {
        "exchange": f"exchange {event.count}",
        "withdrawn": "play withdrawn",
        "challenge": "challenge bonus",
        "going_out": f"went out ({event.tiles})",
        "rack_penalty": f"left with {event.tiles}",
        "time": "time penalty",
    }[event.kind]


def of_events(record: Record) -> list[Json]:
    """The lines of the score sheet. A play has the `placements` that it adds to the board."""
    return [
        {
            "turn": turn,
            "player": event.player,
            "kind": event.kind,
            "rack": str(event.rack),
            "move": described(event),
            "points": event.points,
            "total": event.total,
            "notes": event.notes,
            "placements": _placed(event.move.placements if isinstance(event.move, Play) else ()),
        }
        for turn, event in zip(turn_numbers(record), record.events, strict=True)
    ]


def of_board(position: Position) -> Json:
    """A position in full, for a program that cannot read CGP."""
    more = {"scores": position.scores, "scoreless_turns": position.scoreless_turns}
    return of_position(position) | more | {"placements": _placed(position.board.placements)}


def _placed(placements: Sequence[Placement]) -> list[Json]:
    return [placement._asdict() for placement in placements]


def of_rules(rules: Rules) -> Json:
    """The facts of a game, and the SVG of its board and tiles that every picture uses."""
    from solver._model import drawing

    def of_tile(tile: str) -> Json:
        is_letter = tile != BLANK
        return {
            "tile": tile,
            "count": rules.counts[tile],
            "value": rules.values[tile],
            "text": write_tile(tile),
            "blank_text": write_tile(tile, True) if is_letter else BLANK,
            "svg": drawing.face(tile, rules.values[tile]) if is_letter else drawing.face("", None),
            "blank_svg": drawing.face(tile if is_letter else "", None),
        }

    facts = ("name", "layout", "start", "rack_size", "bingo", "exchange_minimum")
    return {fact: getattr(rules, fact) for fact in facts} | {
        "tiles": list(map(of_tile, rules.counts)),
        "svg": drawing.picture(*drawing.size(rules), "The board", [drawing.empty_board(rules)]),
        "square_size": drawing.CELL,
        "margin": drawing.MARGIN,
    }


def of_record(record: Record) -> Json:
    turns = turn_numbers(record)
    return {
        "rules": record.rules.name,
        "players": record.players,
        "final_scores": record.final_scores,
        "turns": len(record.turns),
        "plays": sum(event.kind == "play" for event in record.events),
        "mismatches": [asdict(each) | {"turn": turns[each.index]} for each in record.mismatches],
    }


def of_review(review: Review) -> Json:
    return {
        "rules": review.record.rules.name,
        "lexicon": review.lexicon,
        "players": [asdict(each) for each in review.players],
        "mistakes": [turn.number for turn in review.mistakes],
        "turns": [_of_turn(turn) for turn in review.turns],
    }


def _of_turn(turn: TurnReview) -> Json:
    return _fields(turn) | {
        "move": None if turn.move is None else str(turn.move),
        "best": None if turn.best is None else str(turn.best),
        "is_best": turn.is_best,
        "missed_bingos": [{"move": str(play), "score": play.score} for play in turn.missed_bingos],
    }


def of_match(result: MatchResult) -> Json:
    """Each figure is a list with an entry for each player."""
    first, second = map(_fields, result.players)
    lists = {name: [first[name], second[name]] for name in first}
    return _fields(result) | {"players": lists.pop("name")} | lists


def _fields(result: Any) -> Json:
    """JSON has no infinity, which is the error of a single iteration."""
    values = {each.name: getattr(result, each.name) for each in fields(result)}
    return {k: None if isinstance(v, float) and not isfinite(v) else v for k, v in values.items()}


def of_advice(advice: Advice, *, most_words: int | None = None) -> Json:
    """`remaining` and `words` are the first board's. Guesses and boards count from 1."""
    boards = zip(advice.boards, advice.solved, advice.hidden, strict=True)
    lost = [slip for slip in advice.slips if not advice.boards[slip.board]]
    return {
        "clues": [_clue(*turn, len(advice.boards)) for turn in advice.history],
        "remaining": len(advice.chances),
        "words": list(islice(advice.chances, most_words)),
        "best": [asdict(suggestion) for suggestion in advice.best],
        "boards": [
            {
                "remaining": len(chances),
                "chances": dict(islice(chances.items(), most_words)),
                "hidden": hidden,
                "is_solved": is_solved,
            }
            for chances, is_solved, hidden in boards
        ],
        "guesses_left": advice.guesses_left,
        "suspects": sorted({slip.turn + 1 for slip in lost}),
        "slips": [
            {
                "guess": slip.turn + 1,
                "board": slip.board + 1,
                "meant": None if slip.meant is None else str(slip.meant),
            }
            for slip in advice.slips
        ],
    }


def _clue(guess: str, reply: Any, boards: int) -> Json:
    if boards == 1:
        return {"guess": guess, "reply": str(reply)}
    return {"guess": guess, "reply": " ".join(filter(None, reply)), "replies": list(reply)}
