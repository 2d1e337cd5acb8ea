"""The sheets of an Excel or OpenDocument workbook, as rows of text."""

from commfind.errors import CommfindError
from commfind.ingest.decoding import archives, streams
from commfind.ingest.decoding.streams import Source

MAX_WORKBOOK = 1_000_000_000
"""Bytes in an unpacked workbook, which is read whole."""

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def is_workbook(source: Source) -> bool:
    names = {entry.filename for entry in archives.entries(source)}
    has_sheets = "content.xml" in names or any(name.startswith("xl/workbook.") for name in names)
    return has_sheets or streams.first_bytes(source, 4) == _OLD_EXCEL


def sheets(source: Source) -> dict[str, list[list[str]]]:
    """The rows of each sheet, by its name."""
    from python_calamine import CalamineError, CalamineWorkbook

    if sum(entry.file_size for entry in archives.entries(source)) > MAX_WORKBOOK:
        raise CommfindError(f"{source.path} unpacks to over {MAX_WORKBOOK:,} bytes. Save it as CSV.")
    try:
        with streams.open_bytes(source) as stream:
            book = CalamineWorkbook.from_filelike(stream)
        found = {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}
    except CalamineError as error:
        raise CommfindError(f"{source.path} is a damaged workbook ({error}). Save it again.") from None
    return {name: [[_cell_text(cell) for cell in row] for row in rows] for name, rows in found.items()}


def _cell_text(value: object) -> str:
    # From 16 digits on, a spreadsheet has rounded the number, and the exponent gives that away.
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < 1e15 else f"{value:E}"
    return streams.tidied(str(value))
