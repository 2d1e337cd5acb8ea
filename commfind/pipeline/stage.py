"""What a stage is: its declared work, the arguments that it waits for, and the key that says when it must run again.

A stage sees nothing but its arguments. Its key is a hash of them (settings by value, files by size and time, and tables
by their content), of the columns that it saves, and of the versions of the libraries that decide its result.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, is_dataclass, replace
from typing import TYPE_CHECKING, Any, Concatenate, cast

from pydantic import BaseModel

from commfind import __version__
from commfind.pipeline.job import Job, Part, Receipt
from commfind.pipeline.libraries import library_version
from commfind.schema.table import Table

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

_ALWAYS_DECIDING = ("pyspark", "pyarrow", "numpy", "scipy", "numba", "pandas")


@dataclass(frozen=True)
class Work[**P]:
    function: Callable[Concatenate[Job, P], None]
    saves: tuple[Table, ...]
    libraries: tuple[str, ...] = ()
    """The libraries that decide its result, beside those that every stage uses."""

    @property
    def deciding_libraries(self) -> tuple[str, ...]:
        return (*_ALWAYS_DECIDING, *self.libraries)

    def using(self, *libraries: str) -> Work[P]:
        return replace(self, libraries=(*self.libraries, *libraries))

    def key(self, name: str, arguments: Mapping[str, Any]) -> str:
        """This waits for the stages that the arguments come from."""
        versions = {library: library_version(library) for library in self.deciding_libraries}
        schemas = {table.name: table.ddl for table in self.saves}
        described = [__version__, name, schemas, versions, _awaited(arguments)]
        return hashlib.sha256(json.dumps(described, default=_fingerprint, sort_keys=True).encode()).hexdigest()[:16]


def stage[**P](
    *saves: Table, libraries: Sequence[str] = ()
) -> Callable[[Callable[Concatenate[Job, P], None]], Work[P]]:
    """Declare a function as a stage's work, with the tables that it may save."""
    return lambda function: Work(function, saves, tuple(libraries))


@dataclass
class Stage:
    """A stage that has been started.

    Its tables and facts can be passed to later stages at once. They are placeholders until then, but are typed as the
    values that will arrive, so that the type checker sees whether the plan's arguments fit.
    """

    name: str
    key: str = ""
    receipt: Future[Receipt] = field(default_factory=Future)

    def __getitem__(self, table: Table) -> DataFrame:
        """The rows that this stage saves. They arrive as None if it does not save the table."""
        return rows_of(table, [self])

    def fact(self, name: str) -> Any:
        return Fact(self, name)


def rows_of(table: Table, stages: Sequence[Stage]) -> DataFrame:
    """The rows that all these stages save of a table, as an argument for a later stage."""
    return cast("DataFrame", Rows(table, stages))


@dataclass(frozen=True)
class Rows:
    table: Table
    stages: Sequence[Stage]

    def parts(self) -> list[Part]:
        saved = (stage.receipt.result().parts.get(self.table.name) for stage in self.stages)
        return [part for part in saved if part]


@dataclass(frozen=True)
class Fact:
    """An argument that arrives as a value which an earlier stage found."""

    stage: Stage
    name: str

    def value(self) -> Any:
        return self.stage.receipt.result().facts.get(self.name)


@dataclass(frozen=True)
class Given:
    """An argument that arrives as `value`, and stands in the key as `fingerprint`."""

    value: Any
    fingerprint: Any


def _awaited(argument: Any) -> Any:
    """What earlier stages found, in place of their placeholders. If one failed, its error passes unchanged."""
    match argument:
        case Rows():
            return [argument.table.name, *(part.digest for part in argument.parts())]
        case Fact():
            return argument.value()
        case list():
            return list(map(_awaited, argument))
        case dict():
            return {name: _awaited(item) for name, item in argument.items()}
    return argument


def _fingerprint(argument: Any) -> Any:
    match argument:
        case Given():
            return argument.fingerprint
        case BaseModel():
            return argument.model_dump(mode="json")
        case _ if is_dataclass(argument):
            return vars(argument)
    raise TypeError(f"{argument!r} cannot be part of a stage's key")
