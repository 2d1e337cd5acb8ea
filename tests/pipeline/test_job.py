import pytest

from commfind.files import LocalFiles
from commfind.pipeline.job import Job
from commfind.schema.table import GroupKind
from commfind.spark.remote_files import HadoopFiles


@pytest.mark.parametrize("through_hadoop", [False, True], ids=["local", "as on remote storage"])
def test_fetched_frames_arrive_whole_and_leave_nothing_behind(spark, tmp_path, through_hadoop):
    folder = tmp_path / "run [1]"
    files = HadoopFiles(spark, tmp_path.as_uri()) if through_hadoop else LocalFiles()
    job = Job(spark, str(folder), files, "0" * 16, (), GroupKind.COMMUNITY, print)
    numbers = spark.range(0, 5, 1, 3)
    assert sorted(job.fetch(numbers)["id"].to_pylist()) == [0, 1, 2, 3, 4]
    assert job.fetch(numbers.where("false")).to_pydict() == {"id": []}
    job.clean_up()
    assert not list(folder.rglob("*part-*"))
