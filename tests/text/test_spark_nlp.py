"""What can be tested of the Spark NLP engine without its JAR."""

import os
import sys
from pathlib import Path

import pytest
from py4j.protocol import Py4JError
from sparknlp.annotator import LemmatizerModel

from commfind import CommfindError
from commfind.text import spark_nlp
from tests.runs import call, clean_environment


def failing(cause):
    def fail(*_):
        raise Py4JError(f"An error occurred.\n: java.lang.RuntimeException: x\n\tat a.B\nCaused by: {cause}\n\tat c.D")

    return fail


def test_the_engine_imports_without_the_start_up_hooks_that_a_packed_environment_lacks():
    packed = clean_environment(PYTHONPATH=os.pathsep.join(sys.path))
    assert call(sys.executable, "-S", "-c", "import commfind.text.spark_nlp", env=packed).stderr == ""


def test_a_saved_model_that_does_not_load_gives_its_own_cause(monkeypatch):
    monkeypatch.setattr(LemmatizerModel, "load", failing("java.io.InvalidClassException: another Scala"))
    with pytest.raises(CommfindError, match=r"in /models/a: java.io.InvalidClassException: another Scala\. text"):
        spark_nlp._saved_model("file:///models/a", local=True)


@pytest.mark.parametrize(
    ("pretrained", "message"),
    [(failing("java.net.UnknownHostException: h"), "UnknownHostException"), (lambda *_: None, "is no folder and none")],
)
def test_a_pretrained_model_tells_a_failed_download_from_a_wrong_name(monkeypatch, pretrained, message):
    monkeypatch.setattr(LemmatizerModel, "pretrained", pretrained)
    with pytest.raises(CommfindError, match=message):
        spark_nlp._pretrained_model("lemma")


def test_a_path_with_spaces_becomes_one_that_java_and_hadoop_both_read(spark, tmp_path, monkeypatch):
    (folder := tmp_path / "my models [1]").mkdir()
    (folder / "metadata").write_text("the model")
    monkeypatch.setattr(LemmatizerModel, "load", lambda uri: uri)
    uri = spark_nlp._saved_model(f"file://{folder}", local=True)
    assert Path(spark._jvm.java.net.URI(uri).getPath(), "metadata").read_text() == "the model"
    assert spark.read.text(f"{uri}/metadata").first().value == "the model"
    with pytest.raises(CommfindError, match="without spaces"):
        spark_nlp._saved_model(f"file://{folder}", local=False)
