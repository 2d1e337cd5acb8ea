import itertools

import pytest


@pytest.fixture
def keep(spark, tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("kept"), itertools.count()

    def keep(frame):
        path = str(folder / str(next(numbers)))
        frame.write.parquet(path)
        return spark.read.schema(frame.schema).parquet(path)

    return keep
