"""What there is to choose from."""

from fastapi import APIRouter

from solver import _json_forms as forms
from solver._json_forms import Json
from solver._server import answers, questions
from solver._server.house import TheHouse

router = APIRouter(tags=["setup"])


@router.get("/setup", response_model=answers.Setup)
def setup(house: TheHouse) -> Json:
    """The names of the rules and the word lists."""
    shelf, lists = house.shelf, house.shelf.list_names
    rules = {"rules": shelf.rule_names, "default_rules": shelf.key_of(shelf.default_rules)}
    return rules | {"lexicons": lists, "default_lexicon": lists[0]}


@router.post("/rules", response_model=answers.Rules)
def rules(house: TheHouse, asked: questions.WithRules) -> Json:
    """A game's board and tiles, with their pictures."""
    return forms.of_rules(house.shelf.rules(asked.rules) or house.shelf.default_rules)
