import gc

from commfind.spark.remote_files import HadoopFiles


def test_remote_files_are_listed_under_the_name_that_was_asked_for(spark, tmp_path):
    (tmp_path / "part").write_text("W1")
    spelled = f"file://{tmp_path}"  # Hadoop writes file:/ with one slash.
    files = HadoopFiles(spark, spelled)
    for asked in (spelled, f"{spelled}/part"):
        assert [(file.path, file.size) for file in files.under(asked)] == [(f"{spelled}/part", 2)]


def test_the_copy_of_a_remote_file_outlives_what_fetched_it(spark, tmp_path):
    (seeds := tmp_path / "seeds.txt").write_text("W1")
    copy = HadoopFiles(spark, seeds.as_uri()).local(seeds.as_uri())
    gc.collect()
    assert copy != seeds
    assert copy.read_text() == "W1"
