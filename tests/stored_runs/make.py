"""Store a small run in the current format: `python -m tests.stored_runs.make`. A released one never changes."""

import json
import shutil
from pathlib import Path

import commfind
from commfind.demo import make_corpus
from commfind.demo.backing import describe, invent_backing
from commfind.schema.manifest import FORMAT_VERSION
from commfind.spark.jars import GRAPHFRAMES
from commfind.spark.session import get_session
from commfind.spark.tuning import tuned
from tests.frames import frame

SETTINGS = {
    "graph.years": "2004-2005",
    "selection.min_size": 8,
    "slices.enabled": True,
    "null_model.enabled": True,
    "stability.runs": 1,
    "pagerank.enabled": True,
}


def sources(spark):
    """One field of the demo's corpus. Its references to the other fields are works without a record."""
    corpus = [article for article in make_corpus() if article.subject == "ecology"]
    backings = {a.id: invent_backing(a.subject, a.planted, a.head) for a in corpus}
    return {
        "citations": frame(spark, "citing string, cited string", *((a.id, b) for a in corpus for b in a.references)),
        "articles": frame(
            spark,
            "id string, year int, title string, journal string, keywords string, funders string",
            *((a.id, a.year, a.title, *describe(a.id, a.subject, backings[a.id], a.phrases)) for a in corpus),
        ),
        "authorships": frame(
            spark,
            "article_id string, position int, author_name string, affiliation string",
            *((a.id, *entry, backings[a.id].address) for a in corpus for entry in enumerate(a.authors, 1)),
        ),
    }


if __name__ == "__main__":
    out = Path(__file__).with_name(f"format-{FORMAT_VERSION}")
    out.mkdir()
    spark = get_session([GRAPHFRAMES], input_bytes=0)
    spark.conf.set("spark.sql.shuffle.partitions", "1")
    with tuned(spark, input_bytes=0):
        commfind.run(**sources(spark), settings=SETTINGS, out=out)
    # Only run.json and the tables are the format. All else can be rendered from them.
    for path in [*out.iterdir(), *out.glob("tables/*/*/[._]*")]:
        if path.name not in ("run.json", "tables", "communities.csv"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    manifest = json.loads((out / "run.json").read_text()) | {"synthetic": True, "outputs": ["communities.csv"]}
    (out / "run.json").write_text(json.dumps(manifest, indent=2))
