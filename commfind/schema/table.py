"""How a stored table is declared. Writing, reading and the manual all use the declarations."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow as pa
    from pyspark.sql import DataFrame

Column = tuple[str, str, str]
"""A column's name, its Spark SQL type and its meaning."""


class GroupKind(StrEnum):
    """The kinds of group that articles form. One piece of code describes them all."""

    COMMUNITY = "community"
    TOPIC = "topic"
    AREA = "area"


KIND = ("kind", "string", "The kind of group: `community` for any primary cluster, `topic` or `area`.")


@dataclass(frozen=True)
class Table:
    name: str
    row: str
    """What one row stands for."""
    key: tuple[str, ...]
    columns: tuple[Column, ...]
    per_kind: bool = False
    """Whether each kind of group has rows of its own. The table of this name then holds those of the communities."""

    @property
    def names(self) -> list[str]:
        return [name for name, _, _ in self.columns]

    @property
    def ddl(self) -> str:
        return ", ".join(f"`{name}` {kind}" for name, kind, _ in self.columns)

    @property
    def arrow(self) -> pa.Schema:
        import pyarrow as pa

        return pa.schema((name, arrow_type(kind)) for name, kind, _ in self.columns)

    @property
    def of_all_kinds(self) -> Table:
        """The table that holds these rows for every kind of group, with the kind as a column."""
        key, columns = ("kind", *self.key), (KIND, *self.columns)
        return replace(self, name=f"group_{self.name}", key=key, columns=columns, per_kind=False)

    def conform(self, frame: DataFrame) -> DataFrame:
        """Exactly this table's columns, in its order and with its types."""
        return frame.selectExpr(*(f"CAST(`{name}` AS {kind}) AS `{name}`" for name, kind, _ in self.columns))


def arrow_type(sql: str) -> pa.DataType:
    """The Arrow type for a Spark SQL type such as `array<struct<name: string>>`."""
    import pyarrow as pa

    tokens = iter(re.findall(r"\w+|[,>]", sql))

    def parse() -> pa.DataType:
        match next(tokens):
            case "array":
                item, _ = parse(), next(tokens)
                return pa.list_(item)
            case "struct":
                parts = [(next(tokens), parse())]
                while next(tokens) == ",":
                    parts.append((next(tokens), parse()))
                return pa.struct(parts)
            case name:
                return pa.type_for_alias({"int": "int32", "bigint": "int64", "boolean": "bool"}.get(name, name))

    return parse()


TABLES: dict[str, Table] = {}
"""Every declared table, by its stored name."""


def declare(name: str, row: str, key: str, *columns: Column, per_kind: bool = False) -> Table:
    """Declare a table whose `key` is the names of some columns, with spaces between them."""
    table = TABLES[name] = Table(name, row, tuple(key.split()), columns, per_kind)
    if per_kind:
        TABLES[table.of_all_kinds.name] = table.of_all_kinds
    return table
