"""Types for the fields of a payload that are not plain data. MetaGPT writes every message out as JSON."""

from typing import Annotated, Any

from pydantic import BeforeValidator, GetPydanticSchema, PlainSerializer

from points24.rules.phrase import Phrase

AS_IT_IS = GetPydanticSchema(lambda _, handler: handler(Any))


def _written(value: object) -> object:
    if isinstance(value, Phrase):
        return {"phrase": value.key, "facts": {name: _written(fact) for name, fact in value.facts.items()}}
    if isinstance(value, list):
        return [_written(item) for item in value]
    return value if value is None or isinstance(value, str | int | float) else str(value)


def _read(value: object) -> object:
    if isinstance(value, dict):
        return Phrase(value["phrase"], **{name: _read(fact) for name, fact in value["facts"].items()})
    return [_read(item) for item in value] if isinstance(value, list) else value


# A Phrase, which each screen puts into its own language, or text that is shown as it is.
Words = Annotated[Phrase | str, AS_IT_IS, BeforeValidator(_read), PlainSerializer(_written)]
