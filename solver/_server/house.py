"""What every route is given."""

from dataclasses import dataclass, field
from typing import Annotated

from anyio import CapacityLimiter
from fastapi import Depends, Request

from solver._server.folder import Folder
from solver._server.jobs import Jobs
from solver._server.shelf import Shelf

EXPERTS_AT_ONCE = 2


@dataclass(frozen=True)
class House:
    """Games against the expert queue for `experts`, and so leave the other threads free."""

    shelf: Shelf
    folder: Folder
    jobs: Jobs = field(default_factory=Jobs)
    experts: CapacityLimiter = field(default_factory=lambda: CapacityLimiter(EXPERTS_AT_ONCE))


async def _house(request: Request) -> House:
    house: House = request.app.state.house
    return house


TheHouse = Annotated[House, Depends(_house)]
