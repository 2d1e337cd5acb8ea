"""An edge list, read on this machine without Spark by the code that reads any citations table."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from commfind.errors import CommfindError
from commfind.files import File
from commfind.ingest.columns import CITATIONS, rival_column
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.streams import Source
from commfind.ingest.formats import plain
from commfind.ingest.linking import identifiers
from commfind.ingest.linking.rivals import Slot, choose_columns
from commfind.ingest.readings import Reading, input_line
from commfind.ingest.unpacking import copy_note, reading_of_file, unpacked, without_paperwork
from commfind.settings.inputs import InputSettings

_WEIGHT = r"^\+?(\d+([.,]\d*)?|[.,]\d+)([Ee](\+?\d{1,2}|-\d{1,3}))?$"
_THOUSANDS = r"^[1-9]\d{0,2},\d{3}$"


def read_edges(
    files: Sequence[File],
    settings: InputSettings,
    weights: bool = False,
    say: Callable[[str], None] = lambda text: None,
) -> pa.Table:
    """The string columns `citing` and `cited` of these files. Loops and repeats are left in.

    A third column, the float64 `weight`, comes from a column of that name, or with `weights` from the third one.
    `say` is told how the files were read, and which were skipped.
    """
    tables, readings = dict[str, pa.Table](), dict[str, Reading]()
    for source in _sources(files, settings, say):
        tables[source.path], reading = _read_file(source, settings, weights)
        if readings.setdefault(reading.key, reading) is not reading:
            readings[reading.key].absorb(reading)
    if not sum(map(len, tables.values())):
        raise CommfindError(f"{files[0].path} has no edges. Each row needs two ids.")
    widths = {table.num_columns: path for path, table in tables.items() if len(table)}
    if len(widths) > 1:
        raise CommfindError(f"{widths[3]} has weights, and {widths[2]} has none. Give weights in all files or in none.")
    for reading in readings.values():
        say(input_line(replace(reading, kind="edges")))
    return pa.concat_tables(table for table in tables.values() if len(table))


def _sources(files: Sequence[File], settings: InputSettings, say: Callable[[str], None]) -> Iterator[Source]:
    data = without_paperwork(files)
    for stray in sorted(set(files) - set(data)):
        say(f"Skipped: {stray.name} is no table.")
    sources = [member for file in data for member in unpacked(Source(file.path, settings.encoding), say)]
    originals: dict[str, Source] = {}
    for source in sources:
        original = originals.setdefault(source.digest(), source) if len(sources) > 1 else source
        if original is source:
            yield source
        else:
            say(copy_note(source.path, original.path))


def _read_file(source: Source, settings: InputSettings, weights: bool) -> tuple[pa.Table, Reading]:
    kind = replace(CITATIONS, optional=("weight",), third_is_weight=weights)
    (found,) = plain.find_tables(source, partial(tabular.readings, source), kind, settings.columns, any_names=True)
    reading = reading_of_file(found.reading, source)
    if not (pieces := [piece for piece in found.pieces if len(piece)]):
        return pa.table({}), reading
    table = pa.concat_tables(pieces)
    if reading.rivals:
        table, reading = _with_chosen_ends(table, reading, source.path)
    edges = table.select(CITATIONS.columns)
    if edges["citing"].null_count or edges["cited"].null_count:
        row = edges.filter(pc.field("citing").is_null() | pc.field("cited").is_null()).slice(0, 1).to_pylist()[0]
        raise CommfindError(
            f"{source.path} has an edge that lacks an id: {row['citing'] or '(none)'} to "
            f"{row['cited'] or '(none)'}. Fill in or remove such rows."
        )
    if "weight" in table.column_names:
        edges = edges.append_column("weight", _weights(table, source.path))
    elif reading.unused_columns == ["column 3"]:
        reading.remarks.append("If it holds weights, add --weights.")
    return edges, replace(reading, rows=len(edges))


def _with_chosen_ends(table: pa.Table, reading: Reading, where: str) -> tuple[pa.Table, Reading]:
    """Without articles to join, the two ends are the columns whose ids recur in each other."""
    slots, columns = list[Slot](), list[pa.ChunkedArray]()
    for end in CITATIONS.columns:
        rivals = {name: rival_column(reading.rival_names.index(name)) for name in reading.rivals.get(end, ())}
        names = {reading.columns[end]: end} | rivals
        slots.append(Slot(where, end, dict(enumerate(names, len(columns)))))
        columns += [table[column] for column in names.values()]
    uses = [pc.unique(ids).drop_null() for ids in columns]
    marked = (pa.table({"id": ids, "column": pa.repeat(number, len(ids))}) for number, ids in enumerate(uses))
    places = pa.concat_tables(marked).group_by("id").aggregate([("column", "list")])["column_list"]
    firsts = {number: columns[min(slot.candidates)] for slot in slots for number in slot.candidates}
    alike = [number for number, first in firsts.items() if columns[number].equals(first)]
    chosen = choose_columns(slots, Counter(map(frozenset, places.to_pylist())), alike)
    for slot, number in zip(slots, chosen, strict=True):
        identifiers.refuse_rounded(columns[number], where)
        table = table.set_column(table.column_names.index(slot.role), slot.role, columns[number])
    return table, reading.settled({slot.role: slot.candidates[n] for slot, n in zip(slots, chosen, strict=True)})


def _weights(edges: pa.Table, where: str) -> pa.ChunkedArray:
    text = edges["weight"]
    is_number = pc.fill_null(pc.match_substring_regex(text, _WEIGHT), pc.is_valid(text))
    if len(unfit := edges.filter(pc.invert(is_number))):
        row = unfit.slice(0, 1).to_pylist()[0]
        has = f"the weight {row['weight']!r}" if row["weight"] else "no weight"
        raise CommfindError(
            f"{where} has {has} on the edge from {row['citing']} to {row['cited']}. "
            "Every weight must be a number of 0 or more, without thousands separators."
        )
    with_comma = text.filter(pc.match_substring(text, ","))
    if len(with_comma) and pc.all(pc.match_substring_regex(with_comma, _THOUSANDS)).as_py():
        raise CommfindError(
            f"{where} has the weight {with_comma[0].as_py()}, whose comma may mark decimals or thousands. "
            "Write weights with a decimal point and without thousands separators."
        )
    return pc.replace_substring(text, ",", ".").cast(pa.float64())
