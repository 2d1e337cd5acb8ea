"""From the annotations of a class to the names, types and meanings of its fields."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from types import UnionType
from typing import Annotated, Any, get_args, get_origin

from commfind.schema.table import Column


@dataclass(frozen=True)
class About:
    meaning: str
    headers: str = ""
    """The usual names of its column in a plain table: best first, in lower case, and without spaces or punctuation."""
    pooled: bool = False
    """Whether a work with several records takes the entries of all, in place of those of the best."""


@dataclass(frozen=True)
class Field:
    name: str
    type: str
    """Its Spark SQL type."""
    about: About
    required: bool

    @property
    def type_as_read(self) -> str:
        """Its type until the numbers in it have been parsed."""
        return "string" if self.type == "int" else self.type.replace(": int", ": string")

    @property
    def column(self) -> Column:
        return self.name, self.type, self.about.meaning


def fields_of(declared: type) -> list[Field]:
    parameters = inspect.signature(declared).parameters
    return [
        Field(
            name, _sql_type(hint), about=get_args(hint)[1], required=parameters[name].default is inspect.Parameter.empty
        )
        for name, hint in inspect.get_annotations(declared).items()
    ]


def _sql_type(hint: Any) -> str:
    """The first type of a union is the one that is stored."""
    if get_origin(hint) in (Annotated, UnionType):
        return _sql_type(get_args(hint)[0])
    if get_origin(hint) is Sequence:
        return f"array<{_sql_type(get_args(hint)[0])}>"
    if issubclass(hint, tuple):
        parts = (f"{name}: {_sql_type(part)}" for name, part in inspect.get_annotations(hint).items())
        return f"struct<{', '.join(parts)}>"
    return {str: "string", int: "int", float: "double", bool: "boolean"}[hint]
