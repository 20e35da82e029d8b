"""Replacing a method for a while. unittest.mock does the same, but is slow to import."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def replaced(owner: type, name: str, stand_in: object) -> Iterator[None]:
    usual = vars(owner)[name]
    setattr(owner, name, stand_in)
    try:
        yield
    finally:
        setattr(owner, name, usual)
