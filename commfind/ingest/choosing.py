"""Settle which column holds a table's ids, by one query on how the ids of all the candidates overlap."""

from collections.abc import Sequence

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from commfind.ingest import cleaning
from commfind.ingest.columns import rival_column
from commfind.ingest.dispatch import PlainFrame
from commfind.ingest.linking.rivals import Slot, choose_columns
from commfind.ingest.queries import union


def settle_columns(tables: Sequence[PlainFrame], known: Sequence[DataFrame]) -> None:
    """Put the chosen column in each role of these tables. Each frame in `known` has other `article_id`s to join."""
    if not any(table.reading.rivals for table in tables):
        return
    slots, owners, columns, uses = list[Slot](), list[PlainFrame | None](), list[str](), list[DataFrame]()

    def add(owner: PlainFrame | None, frame: DataFrame, role: str, names: dict[str, str]) -> None:
        """`names` has the user's name for each candidate, by its column in `frame`."""
        numbers = dict(enumerate(names, len(columns)))
        where = (owner.reading.files or [owner.reading.format])[0] if owner else ""
        slots.append(Slot(where, role, {number: names[column] for number, column in numbers.items()}))
        owners.append(owner)
        columns.extend(names)
        uses.append(frame.select(F.inline(F.array(*_uses(numbers)))))

    for table in tables:
        reading = table.reading
        for role in table.kind.required:
            rivals = {rival_column(reading.rival_names.index(name)): name for name in reading.rivals.get(role, ())}
            add(table, table.frame, role, {role: reading.columns.get(role, role)} | rivals)
        if "references" in reading.columns:
            cited = table.frame.select(F.explode(cleaning.listed_references(F.col("references"))).alias("entry"))
            add(None, cited.select("entry.name"), "references", {"name": reading.columns["references"]})
    for frame in known:
        add(None, frame, "id", {"article_id": ""})

    places = union(uses).dropna().groupBy("id").agg(F.sort_array(F.collect_set("column")).alias("columns"))
    overlaps = {frozenset(row[0]): row[1] for row in places.groupBy("columns").count().collect()}
    alike = [number for number in range(len(columns)) if not any(-number - 1 in found for found in overlaps)]
    for owner, slot, number in zip(owners, slots, choose_columns(slots, overlaps, alike), strict=True):
        if owner and len(slot.candidates) > 1:
            owner.frame = owner.frame.withColumn(slot.role, F.col(columns[number]))
            owner.chosen[slot.role] = slot.candidates[number]


def _uses(candidates: dict[int, str]) -> list[Column]:
    """Each candidate's `id` with its `column` number. One that contradicts the first adds a negative number."""
    first, *rivals = candidates
    cells = {number: F.col(name) for number, name in candidates.items()}
    marks = {-number - 1: F.when(cells[number] != cells[first], "") for number in rivals}
    return [F.struct(cell.alias("id"), F.lit(number).alias("column")) for number, cell in (cells | marks).items()]
