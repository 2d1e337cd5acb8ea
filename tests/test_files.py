import gc

from commfind.files import HadoopFiles


def test_the_copy_of_a_remote_file_outlives_what_fetched_it(spark, tmp_path):
    (seeds := tmp_path / "seeds.txt").write_text("W1")
    copy = HadoopFiles(spark, seeds.as_uri()).local(seeds.as_uri())
    gc.collect()
    assert copy != seeds
    assert copy.read_text() == "W1"
