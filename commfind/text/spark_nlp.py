"""Base forms from Spark NLP."""

import re
import tempfile
from pathlib import Path

import setuptools  # noqa: F401  Importing it provides distutils, which Spark NLP imports.
from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from sparknlp.annotator import Lemmatizer, LemmatizerModel
from sparknlp.base import DocumentAssembler

from commfind.errors import CommfindError
from commfind.files import is_remote, spark_uri
from commfind.spark.jars import SPARK_NLP, require
from commfind.spark.remote_files import temporary_folder
from commfind.spark.tuning import is_local

_UNFIT_IN_URI = re.compile(r"[^\w/:.~+=@-]")


def spark_nlp_lemmas(vocabulary: DataFrame, dictionary: str | None, saved: str | None, pretrained: str) -> DataFrame:
    """Each `word` whose `lemma` differs from it, by a dictionary file, else a saved model, else a pretrained one."""
    require(SPARK_NLP, vocabulary.sparkSession)
    documents = DocumentAssembler().setInputCol("word").setOutputCol("document").transform(vocabulary)
    # Each document is one word already, so it only needs calling a token.
    tokens = documents.withColumn("token", F.col("document")).withMetadata("token", {"annotatorType": "token"})
    local = is_local(vocabulary.sparkSession)
    if dictionary:
        dictionary = _plain_uri(dictionary, local)
        lemmatizer = Lemmatizer().setInputCols("token").setDictionary(dictionary, "->", r"\s+").fit(tokens)
    else:
        lemmatizer = _saved_model(saved, local) if saved else _pretrained_model(pretrained)
    lemmatized = lemmatizer.setInputCols("token").setOutputCol("lemmas").transform(tokens)
    lemma = F.lower(F.get("lemmas.result", 0)).alias("lemma")
    return lemmatized.select("word", lemma).where(F.col("word") != F.col("lemma"))


def _saved_model(uri: str, local: bool) -> LemmatizerModel:
    try:
        return LemmatizerModel.load(_plain_uri(uri, local))
    except (Py4JError, PySparkException, OSError) as error:
        raise CommfindError(
            f"Spark NLP could not load the lemmatizer in {uri.removeprefix('file://')}: {_cause(error)} "
            "text.model should be the folder that LemmatizerModel.save wrote."
        ) from error


def _pretrained_model(name: str) -> LemmatizerModel:
    other_ways = "text.model can also be the folder of a saved LemmatizerModel, and text.dictionary a file."
    try:
        model = LemmatizerModel.pretrained(name, "en")
    except (Py4JError, PySparkException, OSError) as error:
        raise CommfindError(f"Spark NLP could not get the lemmatizer {name}: {_cause(error)} {other_ways}") from error
    if model is None:
        raise CommfindError(f"text.model is {name!r}, which is no folder and none of Spark NLP's models. {other_ways}")
    return model


def _plain_uri(uri: str, local: bool) -> str:
    """Spark NLP reads a path both as a URI and as a file name, so no quoting can carry a space. A link stands in."""
    if not _UNFIT_IN_URI.search(uri):
        return uri
    if is_remote(uri) or not local:
        raise CommfindError(f"On a cluster, Spark NLP cannot read {uri}. Give it a path without spaces or brackets.")
    link = Path(tempfile.mkdtemp(dir=temporary_folder()), "linked")
    link.symlink_to(uri.removeprefix("file://"))
    return spark_uri(str(link))


def _cause(error: Exception) -> str:
    """The innermost of Java's exceptions, without its stack trace."""
    causes = re.findall(r"(?m)^(?:Caused by)?: (.+)$", str(error))
    return (causes[-1] if causes else str(error).partition("\n")[0]).rstrip(". ") + "."
