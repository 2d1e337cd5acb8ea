"""The files that a run ends in. Importing this is quick; the libraries for charts and templates load on first use."""

import sys
from concurrent.futures import InterpreterPoolExecutor

from commfind.outputs.main_tables import TABLE_FILES, WORKBOOK, main_tables
from commfind.outputs.paper.evidence import TABLES, gather, paper_tables
from commfind.outputs.report.options import Options
from commfind.outputs.spreadsheet import as_sheets, csv_bytes
from commfind.outputs.xlsx import xlsx_bytes
from commfind.results.communities import community_table
from commfind.results.reader import Run

_TABLE, _FIGURE = "paper/{}.csv", "paper/{}.svg"
_FIGURES = (
    "figure1_slices", "figure2_null_model", "figure3_funnel", "figure4_sizes", "figure5_conductance",
    "inflation_probes", "resolution_probes",
)  # fmt: skip
OUTPUT_FILES = (*TABLE_FILES, "report.html", *map(_TABLE.format, TABLES), *map(_FIGURE.format, _FIGURES))
"""Every file that `render` can produce."""


def warm_up() -> None:
    """Load what `render` needs, so that this can be done while Spark works."""
    from commfind.outputs.paper import figures  # noqa: F401
    from commfind.outputs.report.document import bundle

    bundle()


def render(run: Run, options: Options | None = None) -> dict[str, bytes]:
    """The content of each output file, by its path in the run's folder."""
    from commfind.outputs.paper.figures import paper_figures
    from commfind.outputs.report.document import report_html
    from commfind.outputs.review.summary import current_scores

    files, sheets = main_tables(run)
    # XlsxWriter is pure Python and takes as long as all the rest, so it runs beside that on another core.
    with _second_interpreter() as pool:
        workbook = pool.submit(xlsx_bytes, as_sheets(sheets))
        written = {name: csv_bytes(table) for name, table in files.items()}
        del files, sheets
        evidence = gather(run, community_table(run), current_scores(run))
        tables, figures = paper_tables(evidence), paper_figures(evidence)
        report = report_html(evidence, tables, figures, options or Options())
    return {
        **written,
        WORKBOOK: workbook.result(),
        "report.html": report,
        **{_TABLE.format(name): csv_bytes(table) for name, table in tables.items()},
        **{_FIGURE.format(name): svg for name, svg in figures.items()},
    }


def _second_interpreter() -> InterpreterPoolExecutor:
    """It finds modules where this one does, even if a notebook has added to the path."""
    same_path = "import sys; sys.path[:] = path", {"path": list(map(str, sys.path))}
    return InterpreterPoolExecutor(1, initializer=exec, initargs=same_path)
