"""An invented run of any size with topics, areas, people and organisations, stored without Spark.

Articles come in blocks of 40, which cite among themselves. Every other block is a community, and the rest are split
into clusters too small to list. The last year has a third of the usual records. Topic 2 is emerging.
"""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from commfind.opening import open_run
from commfind.organisations.terms import start_key, terms_of
from commfind.schema.table import GroupKind
from commfind.schema.tables import TABLES
from tests.tiny_run import ACCENTED, CHINESE, FORMULA, SCRIPT, tiny_run

BLOCK = 40
FIRST_YEAR, LAST_YEAR = 2001, 2010
TITLES = {
    0: "The ebb/flow correspondence in estuaries",
    1: "Kelp-waves and the “ebb/flow” limit",
    2: SCRIPT,
    3: FORMULA,
    4: CHINESE,
    85: "Waves of kelp, a census",
}
IDS = {5: "nlin.PS/0501001", 6: "PMID:123456", 7: "10.1000/a<1>#x?y"}
PROLIFIC, HUGE_TEAM = "Malvern, Ida", 450
"""She writes ten articles of topic 1 outside any community, and one in community 2. Article 0 has the huge team."""
CONDUCTANCE = 0.18497
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]


def _words(random, count, syllables):
    return pd.Series(random.choice(_SYLLABLES, (count, syllables)).view(f"U{2 * syllables}").ravel(), dtype="str")


def _phrases(random, vocabulary, count, length, separator=" "):
    """Some words are far commoner than others, as in real text, which compresses about as well."""
    chosen = (vocabulary.take((len(vocabulary) ** random.random(count)).astype(int) - 1) for _ in range(length))
    first, *others = (words.reset_index(drop=True) for words in chosen)
    for words in others:
        first = first + separator + words
    return first


def _articles(random, vocabulary, records, topics):
    row = np.arange(records)
    block, topic = row // BLOCK, row * topics // records + 1
    years = np.r_[np.repeat(np.arange(FIRST_YEAR, LAST_YEAR), 3), LAST_YEAR]
    rising = np.sqrt(random.random(records))
    communities = (block[-1] + 2) // 2
    found = pd.DataFrame(
        {
            "article_id": "a" + pd.Series(row).astype("str"),
            "title": _phrases(random, vocabulary, records, 11),
            "year": years[(np.where(topic == 2, rising, random.random(records)) * len(years)).astype(int)],
            "topic": topic,
            "area": (topic - 1) * min(topics // 2, 20) // topics + 1,
            "community": np.where(block % 2, communities + 1 + block // 2 * 4 + row % BLOCK // 10, block // 2 + 1),
            "has_record": True,
        }
    )
    found["doi"] = ("10.1000/" + _words(random, records, 4) + found["article_id"]).where(row > max(IDS))
    found.loc[list(TITLES), "title"] = list(TITLES.values())
    found.loc[list(IDS), "article_id"] = list(IDS.values())
    return found, communities


def _citations(random, records):
    """Rows of articles. Each cites the first and two others of its block, and some cite the block before the last."""
    row = np.arange(records)
    start = row - row % BLOCK
    inside = [start, *(start + (random.random(records) * (row % BLOCK)).astype(int) for _ in range(2))]
    cited = np.concatenate([*inside, np.where(row % 8, row, np.abs(row - 2 * BLOCK))])
    return pd.DataFrame({"citing": np.tile(row, 4), "cited": cited}).query("citing != cited").drop_duplicates()


def _authorships(random, articles, team):
    records = len(articles)
    row = np.repeat(np.arange(records), team)
    person = (row - row % BLOCK + (random.random(len(row)) ** 2 * 3 * BLOCK).astype(int)) * team // 2
    found = pd.DataFrame({"row": row, "person": person + random.integers(0, max(team // 2, 1), len(row)) + 2})
    crowd = pd.DataFrame({"row": 0, "person": found["person"].max() + np.arange(HUGE_TEAM, 0, -1)})
    planted = pd.DataFrame({"row": [*range(BLOCK, BLOCK + 10), 2 * BLOCK, 1], "person": [0] * 11 + [1]})
    found = pd.concat([planted, crowd, found[found["row"] > 0]], ignore_index=True).drop_duplicates()
    people = found["person"].max() + 1
    names = _words(random, people, 4).str.title() + ", " + _words(random, people, 2).str.title()
    names[[0, 1, people - 1]] = PROLIFIC, ACCENTED, "Zyx, First"
    return found.assign(
        article_id=articles["article_id"].array.take(found["row"]),
        author_id="p" + found["person"].astype("str"),
        author_name=names.array.take(found["person"]),
        position=found.groupby("row").cumcount() + 1,
    )


def _organisations(random, articles, authorships):
    institutions = "University of " + _words(random, max(6, len(articles) // 50), 4).str.title()
    person = authorships["person"].to_numpy()
    addresses = authorships[["article_id", "position", "row"]].assign(
        institution=institutions.array.take(person // 25 % len(institutions)),
        country=pd.array(["Chile", "Ghana", "Norway"]).take(person // 25 % 3),
    )
    funded = articles[["article_id"]].assign(row=articles.index, name="Tide Fund").query("row % 5 == 0 and row < 100")
    named = pd.concat(
        [
            *(
                addresses[["article_id", "row"]].assign(role=role, name=addresses[role])
                for role in ("institution", "country")
            ),
            funded.assign(role="funder"),
        ]
    ).drop_duplicates(["row", "role", "name"])
    counts = named.groupby(["role", "name"], as_index=False).agg(articles=("row", "size"))
    counts["known"] = counts["role"].map(named.groupby("role")["row"].nunique())
    return named, {
        "affiliations": addresses,
        "fundings": funded.rename(columns={"name": "funder"}),
        "article_organisations": named,
        "organisations": counts.assign(records=len(articles)),
        "spellings": counts.assign(spelling=counts["name"], key=counts["name"].map(terms_of).map(start_key)),
    }


def _ranked(table, *order):
    table = table.sort_values(["cluster", *order], ascending=[True] + [False] * len(order), kind="stable")
    return table.assign(rank=table.groupby("cluster").cumcount() + 1)


def _described(random, vocabulary, articles, cluster, described, citations, authorships, named):
    """The tables of one kind of group. `cluster` is each article's group, and those up to `described` have labels."""
    ends = citations.assign(cluster=cluster[citations["citing"]], other=cluster[citations["cited"]])
    inside = ends.query("cluster == other")
    cited = np.bincount(inside["cited"], minlength=len(articles))
    tiers = _ranked(articles[["article_id", "year"]].assign(cluster=cluster, citations=cited), "citations")
    is_top = tiers["rank"] * 10 <= np.bincount(cluster)[tiers["cluster"]]
    tiers = tiers.assign(tier=np.select([is_top, tiers["citations"] > 0], [1, 2], 3)).sort_index()
    signed = authorships.join(tiers[["cluster", "tier", "citations", "year"]], on="row")
    roles = signed.groupby(["cluster", "person"], as_index=False).agg(
        tier=("tier", "min"), articles=("row", "size"), citations=("citations", "sum"), last_year=("year", "max")
    )
    roles = roles.merge(authorships[["person", "author_id", "author_name"]].drop_duplicates("person"), on="person")
    roles = _ranked(
        roles.assign(best=-roles["tier"], citations_from_others=roles["citations"], coauthor_group=1),
        "best",
        "citations",
    )
    flags = {f"tier{tier}": roles["tier"] == tier for tier in (1, 2, 3)}
    flags |= {"with_1_or_2_articles": roles["articles"] < 3, "with_5_or_more_articles": roles["articles"] > 4}
    teams = pd.DataFrame({"cluster": roles["cluster"], "authors": 1, **flags}).groupby("cluster", as_index=False).sum()
    numbers = np.arange(1, described + 1)
    profiles = (
        tiers[tiers["cluster"] <= described]
        .groupby("cluster", as_index=False)["year"]
        .agg(first_year="min", median_year="median", last_year="max")
    )
    ratio = np.where(numbers == 2, 2.5, 0.8 + random.random(described) / 3)
    behind = named.assign(cluster=cluster[named["row"]])
    leading = behind.groupby(["cluster", "role", "name"], as_index=False).agg(articles=("row", "size"))
    leading = leading.merge(behind.groupby(["cluster", "role"], as_index=False).agg(known=("row", "nunique")))
    leading = leading.assign(
        rank=leading.groupby(["cluster", "role"])["articles"].rank("first", ascending=False).astype(int)
    )
    works = pd.DataFrame(
        {"cluster": np.repeat(numbers, 10), "rank": np.tile(np.arange(1, 11), described), "citations": 2}
    )
    return {
        "article_tiers": tiers,
        "author_tiers": roles,
        "cluster_authors": teams.assign(coauthor_groups=1, largest_group=teams["authors"]),
        "cluster_links": ends.query("cluster != other")
        .groupby(["cluster", "other"], as_index=False)
        .agg(citations=("cited", "size")),
        "labels": pd.DataFrame(
            {
                "cluster": numbers,
                "label": _phrases(random, vocabulary[200:], described, 3, "; "),
                "keywords": _phrases(random, vocabulary, described, 15, "; "),
            }
        ),
        "profiles": profiles.assign(
            growth=np.where(numbers == 2, "emerging", "steady"),
            growth_ratio=ratio,
            recent_share=ratio / described,
            earlier_share=1 / described,
            recent_from=2008,
            earlier_from=2004,
            topic=articles["topic"].groupby(cluster).first()[:described].to_numpy(),
            topic_share=1.0,
        ),
        "leading_organisations": leading.query("rank <= 10 and cluster <= @described"),
        "outside_works": works.assign(
            cited="w" + works.index.astype("str"), cited_as=_phrases(random, vocabulary, len(works), 7)
        ),
    }


def _map(random, articles):
    topics = articles.groupby("topic", as_index=False).agg(area=("area", "first"), size=("area", "size"))
    side = int(np.ceil(np.sqrt(len(topics))))
    topics = topics.assign(
        x=(topics.index % side + 0.5) * 2 / side - 1, y=(topics.index // side + 0.5) * 2 / side - 1, radius=1 / side
    )
    scatter = {
        axis: topics[axis].to_numpy()[articles["topic"] - 1] + random.uniform(-0.7, 0.7, len(articles)) / side
        for axis in "xy"
    }
    return {
        "topics": topics,
        "article_topics": articles.assign(basis="citations+text"),
        "article_positions": articles[["article_id"]].assign(**scatter),
    }


def _store(folder, manifest, name, rows, kind=None):
    schema, key = TABLES[name].arrow, f"tables/{name}/{kind or 'all'}"
    given = pa.Table.from_pandas(rows.filter(schema.names), preserve_index=False)
    path = folder / key / "part.parquet"
    path.parent.mkdir(parents=True)
    pq.write_table(given.cast(pa.schema(map(schema.field, given.column_names))), path, row_group_size=100_000)
    manifest["tables"].setdefault(TABLES[name].of_all_kinds.name if kind else name, []).append(key)
    about = {"files": {path.name: path.stat().st_size}, "digest": key, "rows": len(rows)}
    manifest["folders"][key] = about | ({"kind": kind} if kind else {})


def invented_run(folder, records=480, topics=4, team=2, with_references=True):
    """Store the run in `folder`, and open it."""
    random = np.random.default_rng(0)
    vocabulary = _words(random, 50_000, 4)
    articles, communities = _articles(random, vocabulary, records, topics)
    citations = _citations(random, records)[: None if with_references else 0]
    articles["cited_by"] = np.bincount(citations["cited"], minlength=records)
    authorships = _authorships(random, articles, team)
    named, found = _organisations(random, articles, authorships)
    signed = authorships.assign(citations=articles["cited_by"].to_numpy()[authorships["row"]])
    careers = signed.groupby("person").agg(
        author_id=("author_id", "first"),
        author_name=("author_name", "first"),
        articles=("row", "size"),
        citations=("citations", "sum"),
    )
    found |= _map(random, articles) | {"articles": articles, "authorships": authorships, "authors": careers}
    found["citations"] = citations.apply(lambda rows: articles["article_id"].array.take(rows))

    manifest = tiny_run(folder / "model").manifest | {"format_version": 2, "tables": {}, "folders": {}}
    del manifest["slice_protocol"]
    manifest["settings"]["selection"] |= {"min_size": 30, "max_size": 350}
    names = {GroupKind.AREA: "area", GroupKind.TOPIC: "topic"} | (
        {GroupKind.COMMUNITY: "mcl"} if with_references else {}
    )
    for kind in names:
        cluster = articles[kind].to_numpy()
        described = communities if kind == GroupKind.COMMUNITY else cluster.max()
        for name, rows in _described(
            random, vocabulary, articles, cluster, described, citations, authorships, named
        ).items():
            _store(folder, manifest, name, rows, kind)
    found["memberships"] = pd.concat(
        articles[["article_id"]].assign(clustering=name, cluster=articles[kind]) for kind, name in names.items()
    )
    clusters = found["memberships"].groupby(["clustering", "cluster"], as_index=False).size()
    clusters = clusters.assign(conductance=CONDUCTANCE, ienr=2 + 1 / clusters["cluster"])
    found["clusters"] = pd.concat([clusters, clusters.query("clustering == 'mcl'").assign(clustering="leiden")])
    if with_references:
        primary = clusters.query("clustering == 'mcl'")
        listed = primary[:communities].assign(jaccard=0.5, star=False)
        found["communities"] = listed = listed.assign(
            convergent=listed["cluster"] % 3 > 0, selected=listed["cluster"] == 1
        )
        found["matches"] = listed
        _tell_the_funnel(manifest, records, primary, listed)
    else:
        manifest |= {"funnel": [], "thresholds": {}, "clusterings": {}}
    for name, rows in found.items():
        _store(folder, manifest, name, rows)
    (folder / "run.json").write_text(json.dumps(manifest))
    return open_run(folder)


def _tell_the_funnel(manifest, records, clusters, listed):
    """A fifth of the articles are said to have no citation, so MCL's own share in range is not the funnel's."""
    steps = {
        "clusters": clusters,
        "in range": listed,
        "convergent": listed.query("convergent"),
        "selected": listed.query("selected"),
    }
    counts = [
        ("articles", None, records),
        *((step, len(kept), int(kept["size"].sum())) for step, kept in steps.items()),
    ]
    manifest["funnel"] = [
        {"step": step, "clusters": n, "articles": held, "share": held / records} for step, n, held in counts
    ]
    manifest["counts"]["nodes"] = nodes = records * 4 // 5
    manifest["clusterings"]["mcl"]["clusters"] = len(clusters)
    manifest["clusterings"]["mcl"]["probes"][1]["share_in_range"] = listed["size"].sum() / nodes
