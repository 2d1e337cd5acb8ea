"""Resolve the references inside records, by joining their keys with the records' keys."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.ingest.linking import keys

_REFERENCE = ("number", "position", "citing")


def match_references(records: DataFrame) -> DataFrame:
    """For each reference that finds a record: `number` and `position` of the reference, `citing`, `cited`, `rule`.

    A key that two works share finds neither. Of several works found, the surest rule decides, then the most keys.
    Only an id or a DOI can make an article cite itself: a weaker key more likely means a sister article.
    """
    own = F.array(F.concat(F.lit(keys.BY_ID), "record_id"), F.concat(F.lit(keys.BY_DOI), "doi"))
    offered = records.select("article_id", F.explode(F.concat(own, F.coalesce("keys", F.array()))).alias("key"))
    targets = (
        offered.where("key is not null")
        .groupBy(F.xxhash64("key").alias("hash"))
        .agg(F.min("article_id").alias("cited"), F.max("article_id").alias("rival"))
        .where("cited = rival")
    )
    sought = _references(records).select(*_REFERENCE, F.explode("reference.keys").alias("key"))
    sought = sought.where(~F.col("key").startswith(keys.ALIKE))
    sought = sought.select(*_REFERENCE, F.xxhash64("key").alias("hash"), F.substring("key", 1, 1).alias("rule"))
    hits = sought.join(targets.hint("shuffle_hash"), on="hash", how="inner")
    credible = hits.where((F.col("citing") != F.col("cited")) | (F.col("rule") <= keys.BY_DOI))
    candidates = credible.repartition("number").groupBy(*_REFERENCE, "cited")
    scored = candidates.agg(F.min("rule").alias("rule"), (-F.count("*")).alias("support"))
    best = scored.groupBy(*_REFERENCE).agg(F.min(F.struct("rule", "support", "cited")).alias("best"))
    return best.select(*_REFERENCE, "best.cited", "best.rule")


def unmatched_references(records: DataFrame, matches: DataFrame) -> DataFrame:
    """The other references as `citing`, `cited` and `cited_as`. They are named by id, DOI or text, and placeholders go.

    The spellings of one work get one name. Those that share first author, year, volume and page take the commonest DOI
    among them. Those that share an id, or have no page and are alike otherwise, take a DOI only if there is just one.
    """
    others = _references(records).join(matches, on=list(_REFERENCE), how="left_anti")
    place = F.get(F.filter("reference.keys", lambda key: key.substr(1, 1).isin(keys.BY_PAGE, keys.ALIKE)), 0)
    named = others.select("citing", "reference.name", "reference.text", place.alias("place")).dropna(subset="name")
    doi = F.when(F.col("name").contains("/"), F.col("name"))
    uses = named.dropna(subset="place").groupBy("place", "name").count()
    commonest = F.min(F.struct(doi.isNull(), -F.col("count"), "name"))["name"]
    is_sure = F.col("place").startswith(keys.BY_PAGE) | (F.count(doi) <= 1)
    usual = uses.groupBy("place").agg(F.when(is_sure, commonest).alias("usual"))
    cited = F.coalesce(doi, "usual", "name").alias("cited")
    return named.join(usual, on="place", how="left").select("citing", cited, F.col("text").alias("cited_as"))


def count_matches(records: DataFrame, matches: DataFrame) -> dict[str, int]:
    """How many `references` there are, and how many each rule matched."""
    listed = records.select(F.lit("").alias("rule"), F.size("references").alias("count")).where("count > 0")
    rows = listed.unionByName(matches.select("rule", F.lit(1).alias("count")))
    counts = {row[0]: row[1] for row in rows.groupBy("rule").sum("count").collect()}
    by_rule = {f"matched_by_{name}": counts[rule] for rule, name in keys.RULES.items() if rule in counts}
    return {"references": counts.get("", 0), "matched_references": sum(by_rule.values()), **by_rule}


def _references(records: DataFrame) -> DataFrame:
    listed = F.posexplode("references").alias("position", "reference")
    return records.select("number", F.col("article_id").alias("citing"), listed)
