"""Base forms from Spark NLP."""

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from sparknlp.annotator import Lemmatizer, LemmatizerModel
from sparknlp.base import DocumentAssembler

from commfind.errors import CommfindError
from commfind.spark.jars import SPARK_NLP, require


def spark_nlp_lemmas(vocabulary: DataFrame, dictionary: str | None, saved: str | None, pretrained: str) -> DataFrame:
    """Each `word` whose `lemma` differs from it, by a dictionary file, else a saved model, else a pretrained one."""
    require(SPARK_NLP, vocabulary.sparkSession)
    documents = DocumentAssembler().setInputCol("word").setOutputCol("document").transform(vocabulary)
    # Each document is one word already, so it only needs calling a token.
    tokens = documents.withColumn("token", F.col("document")).withMetadata("token", {"annotatorType": "token"})
    if dictionary:
        lemmatizer = Lemmatizer().setInputCols("token").setDictionary(dictionary, "->", r"\s+").fit(tokens)
    else:
        lemmatizer = _model(saved, pretrained)
    lemmatized = lemmatizer.setInputCols("token").setOutputCol("lemmas").transform(tokens)
    lemma = F.lower(F.get("lemmas.result", 0)).alias("lemma")
    return lemmatized.select("word", lemma).where(F.col("word") != F.col("lemma"))


def _model(saved: str | None, pretrained: str) -> LemmatizerModel:
    try:
        model = LemmatizerModel.load(saved) if saved else LemmatizerModel.pretrained(pretrained, "en")
    except Py4JError, PySparkException, OSError:
        model = None
    if model is None:
        raise CommfindError(
            f"Spark NLP could not load the lemmatizer {saved or pretrained}. A pretrained model needs the network; "
            "without it, set text.model to the folder of a saved LemmatizerModel, or text.dictionary to a file."
        )
    return model
