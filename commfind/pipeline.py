"""The method, as its stages. Each names the tables and settings that it needs, and the flow does the rest."""

from dataclasses import dataclass
from typing import Any

from commfind import tables as T
from commfind.algorithms.methods import needs_reference
from commfind.authors.profiles import author_summary, cluster_authors
from commfind.clustering.matching import best_matches
from commfind.clustering.measures import measure_clusters
from commfind.clustering.selection import compare_with_shuffled, stability
from commfind.clustering.tasks import Request
from commfind.errors import CommfindError
from commfind.inputs import RunInputs
from commfind.settings import Settings
from commfind.stages import authors, clustering, communities, graph, text
from commfind.stages.clustering import Plan
from commfind.store.flow import Flow, Rows, Stage


@dataclass(frozen=True)
class _Study:
    """What most stages draw on."""

    flow: Flow
    inputs: RunInputs
    settings: Settings
    graph: Stage

    @property
    def articles(self) -> Rows:
        return self.graph[T.ARTICLES]

    @property
    def roster(self) -> Rows:
        return self.graph[T.ROSTER]

    @property
    def citations(self) -> Rows:
        return self.graph[T.CITATIONS]


@dataclass(frozen=True)
class _Primary:
    """The tables of the primary clustering."""

    memberships: Rows
    clusters: Rows
    communities: Rows


def plan(flow: Flow, inputs: RunInputs, settings: Settings) -> list[str]:
    """Add every stage to the flow, and return notes on what the input leaves out."""
    sources = [inputs.tables[role] for role in ("exports", "citations", "articles")]
    built = flow.add("graph", graph.build_graph, *sources, inputs.seeds, settings.input, settings.graph)
    study, selection = _Study(flow, inputs, settings, built), settings.selection

    found = _cluster_whole_graph(study)
    measured = {name: _measure(flow, name, study.citations, stage) for name, stage in found.items()}
    memberships, clusters = found[selection.primary][T.MEMBERSHIPS], measured[selection.primary][T.CLUSTERS]
    matches = None
    if selection.secondary != "none":
        secondary = found[selection.secondary][T.MEMBERSHIPS]
        matches = flow.table("matches", T.MATCHES, best_matches, memberships, secondary)[T.MATCHES]
    counts = built.fact("counts"), found[selection.primary].fact("clusters")
    chosen = flow.add("selection", communities.select, clusters, matches, *counts, selection)
    primary = _Primary(memberships, clusters, chosen[T.COMMUNITIES])

    outside = built[T.OUTSIDE_CITATIONS] if settings.tiers.all_citations else None
    percent = settings.tiers.top_percent
    tiers = flow.add("article tiers", communities.tiers, study.citations, outside, memberships, clusters, percent)
    links = flow.add("links", communities.link_clusters, study.citations, memberships, clusters)
    described = (memberships, clusters, study.articles, links[T.CLUSTER_LINKS], selection.sizes)
    flow.table("profiles", T.PROFILES, communities.profiles, *described)
    if settings.stability.runs:
        _stability(study, found["leiden"], primary)

    facts, notes = flow.wait(built).facts, []
    scored = authorships = None
    if facts["text_parts"]:
        scored = _text(study, facts["text_parts"], found, primary)
    else:
        notes.append("The articles have no titles or abstracts, so there are no labels and no coherence.")
    if facts["has_bylines"] or inputs.tables["authorships"]:
        authorships = _authors(study, primary, tiers)
    else:
        notes.append("The input names no authors, so the results name none. Add them with --authorships.")
    if settings.pagerank.enabled:
        _pagerank(study, authorships)
    if settings.slices.enabled or settings.null_model.enabled:
        _compare(study, found["mcl"], measured["mcl"], primary, scored)
    return notes


def _cluster_whole_graph(study: _Study) -> dict[str, Stage]:
    settings, found = study.settings, dict[str, Stage]()
    roles = [name for name in (settings.selection.primary, settings.selection.secondary) if name != "none"]

    def add(name: str) -> Stage:
        if name in found:
            return found[name]
        if name in settings.imported:
            given = (name, study.inputs.imported[name], study.roster, study.graph[T.MERGED_IDS], settings.input)
            found[name] = study.flow.add(name, clustering.import_clustering, *given)
            return found[name]
        own, reference = getattr(settings, name), None
        if needs_reference(own):
            reference = add(next((role for role in roles if role in settings.imported), "mcl"))[T.MEMBERSHIPS]
        sizes = settings.selection.sizes if "auto" in dict(own).values() else None
        found[name] = _cluster(study, Plan(Request(name, name, own), sizes), reference=reference)
        return found[name]

    for name in [*roles, *settings.imported]:
        add(name)
    if settings.slices.enabled or settings.null_model.enabled:
        add("mcl")
    return found


def _cluster(
    study: _Study,
    what: Plan,
    graph: tuple[Rows, Any] | None = None,
    reference: Rows | None = None,
    tuned_as: Stage | None = None,
) -> Stage:
    """One clustering of the whole graph, or of `graph`: citations and their shape."""
    citations, shape = graph or (study.citations, study.graph.fact("shape"))
    chosen = tuned_as.fact("chosen") if tuned_as else None
    return study.flow.add(what.request.name, clustering.cluster, what, citations, shape, reference, chosen)


def _measure(flow: Flow, name: str, citations: Rows, clustered: Stage) -> Stage:
    return flow.table(f"measures of {name}", T.CLUSTERS, measure_clusters, citations, clustered[T.MEMBERSHIPS])


def _stability(study: _Study, leiden: Stage, primary: _Primary) -> None:
    first, reruns = study.settings.leiden, []
    for seed in range(first.seed + 1, first.seed + 1 + study.settings.stability.runs):
        request = Request(f"leiden@seed-{seed}", "leiden", first.model_copy(update={"seed": seed}))
        reruns.append(_cluster(study, Plan(request), tuned_as=leiden)[T.MEMBERSHIPS])
    given = (primary.memberships, primary.clusters, reruns, study.settings.selection.convergence)
    study.flow.table("stability", T.STABILITY, stability, *given)


def _text(study: _Study, parts: list[str], found: dict[str, Stage], primary: _Primary) -> tuple[Stage, Stage] | None:
    """Add labels and coherence, and return the stages of terms and of coherence."""
    flow, inputs, settings = study.flow, study.inputs, study.settings
    lemmas: Rows | str = settings.text.lemmatizer
    if lemmas == "spark-nlp":
        given = (study.articles, inputs.dictionary, inputs.saved_model, settings.text.model)
        lemmas = flow.add("lemmas", text.find_lemmas, *given)[T.LEMMAS]
    members = (primary.memberships, primary.clusters, study.articles, settings.selection.sizes)
    flow.add("labels", text.label, *members, parts[0], inputs.stop_words, lemmas)
    if not settings.coherence.enabled:
        return None
    terms = flow.add("terms", text.find_terms, study.articles, parts, inputs.stop_words, lemmas)
    return terms, _coherence(study, "coherence", terms, list(found.values()))


def _coherence(study: _Study, name: str, terms: Stage, clusterings: list[Stage]) -> Stage:
    flow, settings, known = study.flow, study.settings.coherence, (terms[T.TERMS], terms.fact("articles"))
    rules = (settings.min_articles, settings.max_articles, settings.seed)
    each = [
        flow.table(f"divergences of {one.name}", T.DIVERGENCES, text.score_clusters, *known, one[T.MEMBERSHIPS], *rules)
        for one in clusterings
    ]
    return flow.add(name, text.score_coherence, *known, Rows(T.DIVERGENCES, each), settings)


def _authors(study: _Study, primary: _Primary, tiers: Stage) -> Rows:
    flow, inputs, settings, articles = study.flow, study.inputs, study.settings.authors, study.articles
    bylines = (inputs.tables["authorships"], study.graph[T.BYLINES])
    ids = (study.roster, study.graph[T.MERGED_IDS])
    identified = flow.add("authorships", authors.identify, *bylines, *ids, inputs.aliases, study.settings.input)
    authorships, inside = identified[T.AUTHORSHIPS], tiers[T.CLUSTER_CITATIONS]
    placed = (primary.memberships, tiers[T.ARTICLE_TIERS], inside)
    rules = (settings.max_team, settings.rank_without_self_citations)
    tiered = flow.table("author tiers", T.AUTHOR_TIERS, authors.rank_authors, authorships, articles, *placed, *rules)
    ranked = tiered[T.AUTHOR_TIERS]
    flow.table("authors per cluster", T.CLUSTER_AUTHORS, cluster_authors, ranked)
    people = flow.add("author profiles", authors.profile_authors, authorships, study.roster, ranked, settings.max_team)
    flow.table("author summary", T.AUTHOR_SUMMARY, author_summary, people[T.AUTHORS], ranked, primary.communities)
    best = (primary.communities, settings.networks, primary.memberships)
    flow.add("author networks", authors.link_authors, *best, authorships, inside, settings.max_team)
    return authorships


def _pagerank(study: _Study, authorships: Rows | None) -> None:
    from commfind.graph.frames import article_pagerank, author_pagerank

    given = (study.citations, study.roster, study.settings.pagerank)
    ranks = study.flow.table("PageRank of articles", T.ARTICLE_PAGERANK, article_pagerank, *given)[T.ARTICLE_PAGERANK]
    if authorships:
        study.flow.table("PageRank of authors", T.AUTHOR_PAGERANK, author_pagerank, ranks, authorships)


def _compare(study: _Study, mcl: Stage, measured: Stage, primary: _Primary, scored: tuple[Stage, Stage] | None) -> None:
    """Add the year slices and the null model. Both keep the inflation of the whole graph, to stay comparable."""
    flow, settings, null = study.flow, study.settings, study.settings.null_model
    year = null.year if null.enabled else None
    real, real_graph = mcl, (study.citations, study.graph.fact("shape"))
    if settings.slices.enabled or year is not None:
        sliced = flow.add(
            "slices", graph.build_slices, study.citations, study.articles, settings.graph.keep_outside_citations
        )
        shapes = {int(key): shape for key, shape in flow.wait(sliced).facts["shapes"].items()}
        if year is not None and year not in shapes:
            raise CommfindError(
                f"null_model.year = {year} has no slice. Seeds run from {min(shapes)} to {max(shapes)}."
            )
        graphs = {each: (sliced[T.SLICE_CITATIONS], shapes[each]) for each in shapes}
        years = graphs if year is None or settings.slices.enabled else {year: graphs[year]}
        proxies, slice_measures = _slices(study, years, mcl, primary)
        if year is not None:
            real, real_graph, measured = proxies[year], graphs[year], slice_measures
    if not null.enabled:
        return

    swaps = (null.swaps, null.swaps_per_citation, null.seed)
    shuffled = flow.add("shuffle", clustering.shuffle, *real_graph, year, *swaps)
    citations = shuffled[T.SHUFFLED_CITATIONS]
    request = Request("mcl@shuffled", "mcl", settings.mcl)
    random = _cluster(study, Plan(request), (citations, shuffled.fact("shape")), tuned_as=mcl)
    clusters, coherence = Rows(T.CLUSTERS, [measured, _measure(flow, random.name, citations, random)]), None
    if scored:
        terms, whole = scored
        further = _coherence(study, "coherence of the null model", terms, [random] if real is mcl else [real, random])
        coherence = Rows(T.COHERENCE, [whole, further])
    sides = (clusters, coherence, real.name, settings.selection.sizes, null)
    flow.table("null model", T.NULL_MODEL, compare_with_shuffled, *sides)


def _slices(
    study: _Study, graphs: dict[int, tuple[Rows, Any]], mcl: Stage, primary: _Primary
) -> tuple[dict[int, Stage], Stage]:
    """Cluster and measure the slices, and return the stages of MCL by year and of the measures."""
    flow, settings, second = study.flow, study.settings, study.settings.slices.secondary

    def of_slice(method: str, year: int, **options: Any) -> Stage:
        request = Request(f"{method}@{year}", method, getattr(settings, method))
        return _cluster(study, Plan(request, year=year), graphs[year], **options)

    proxies, checks = {year: of_slice("mcl", year, tuned_as=mcl) for year in graphs}, []
    if settings.slices.enabled:
        follows = needs_reference(getattr(settings, second))
        checks = [
            of_slice(second, year, reference=proxies[year][T.MEMBERSHIPS] if follows else None) for year in graphs
        ]
        sides = (Rows(T.MEMBERSHIPS, list(proxies.values())), Rows(T.MEMBERSHIPS, checks), settings.slices.jaccard)
        flow.add("slice protocol", communities.slice_protocol, primary.memberships, primary.communities, *sides)
    citations, memberships = next(iter(graphs.values()))[0], Rows(T.MEMBERSHIPS, [*proxies.values(), *checks])
    return proxies, flow.add(
        "measures of the slices", clustering.measure_slices, citations, memberships, ["mcl", second]
    )
