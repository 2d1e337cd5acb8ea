import itertools

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from commfind.ingest.corpus import Inputs, read_corpus
from commfind.ingest.paths import find_files
from commfind.settings.inputs import InputSettings
from commfind.spark.failures import explained


@pytest.fixture
def keep(spark, tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("kept"), itertools.count()

    def keep(frame):
        path = str(folder / str(next(numbers)))
        frame.write.parquet(path)
        return spark.read.schema(frame.schema).parquet(path)

    return keep


@pytest.fixture
def read(spark, keep, tmp_path):
    def read(files, has_seed_filter=False, **settings):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, pa.Table):
                pq.write_table(content, path)
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)
        with explained():
            return read_corpus(spark, Inputs(find_files(tmp_path)), InputSettings(**settings), keep, has_seed_filter)

    return read
