from click.testing import CliRunner

from benchmarks.readers import main
from tests.ingest.exports import WOS_FIRST, WOS_SECOND, tagged


def test_every_reading_counts_its_records(tmp_path):
    (export := tmp_path / "savedrecs.txt").write_text(tagged(WOS_FIRST, WOS_SECOND))
    assert CliRunner().invoke(main, [str(export)], catch_exceptions=False).stdout == "20 records\n"
