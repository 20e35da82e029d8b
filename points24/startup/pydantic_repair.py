"""The one repair that MetaGPT 0.8.2 needs on pydantic 2.10 and later, and so on Python 3.14 and later.

Its `Environment` names `Role` in a field, and its `RoleContext` names `Environment`. Each calls `model_rebuild` while
the other's module is only half loaded. An older pydantic let that pass, but a newer one says "'Role' is not defined".
"""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from pydantic import BaseModel

from points24.startup.replacing import replaced


@contextmanager
def rebuilding_later() -> Iterator[None]:
    """Skip those two calls during the import, then give each module the other's class. pydantic builds them on use."""
    rebuild = vars(BaseModel)["model_rebuild"].__func__

    def rebuild_others(model: type[BaseModel], **details: Any) -> None:
        if model.__name__ not in ("Environment", "RoleContext"):
            rebuild(model, **details)

    with replaced(BaseModel, "model_rebuild", classmethod(rebuild_others)):
        yield
    roles, environments = import_module("metagpt.roles.role"), import_module("metagpt.environment.base_env")
    vars(roles)["Environment"], vars(environments)["Role"] = environments.Environment, roles.Role
