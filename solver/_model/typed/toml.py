"""TOML from anyone, without the inputs that cost tomllib quadratic time and memory."""

import re
import tomllib
from typing import Any

from solver._model.tiles import in_nfc
from solver._support.errors import RulesError

MOST_DOTS = 8  # The deepest key that rules have is tiles.A.count.
LONGEST_WORD = 100

# A string that is never closed matches too, or the search would start again at each quote in it.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?'''
    r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*""",
    re.DOTALL,
)


def read_toml(text: str) -> dict[str, Any]:
    # Text pasted from a web page has no-break spaces, which TOML refuses and nobody can see.
    text = in_nfc(text.removeprefix("\ufeff").replace("\xa0", " "), RulesError)
    bare = _STRING_OR_COMMENT.sub(lambda match: " " + "\n" * match[0].count("\n"), text)
    for number, line in enumerate(bare.split("\n"), 1):
        if any(part.count(".") > MOST_DOTS for part in re.split("[=,]", line)):
            raise RulesError(
                f"line {number} has a key with more than {MOST_DOTS} dots, "
                "or a layout that is not in quotes"
            )
        if any(len(word) > LONGEST_WORD for word in re.findall(r"\w+", line)):
            raise RulesError(
                f"line {number} has a number or key of more than {LONGEST_WORD} characters"
            )
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise RulesError("the rules are not valid TOML: too many nested brackets") from None
    except ValueError as error:
        hint = '; type " in place of curly quotes' if re.search("[\u2018-\u201e]", bare) else ""
        raise RulesError(f"the rules are not valid TOML: {str(error)[-200:]}{hint}") from None
