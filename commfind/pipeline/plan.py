"""The method at a glance. Each step adds its stages to the flow, which runs them as soon as their inputs exist."""

from commfind.pipeline.flow import Flow
from commfind.pipeline.inputs import RunInputs
from commfind.pipeline.stages.bylines import add_bylines
from commfind.pipeline.stages.checks import add_slices_and_null_model, add_stability
from commfind.pipeline.stages.clustering import add_clusterings
from commfind.pipeline.stages.communities import add_communities
from commfind.pipeline.stages.graph import add_graph
from commfind.pipeline.stages.groups import add_outside_works, add_profiles, add_rankings
from commfind.pipeline.stages.influence import add_pagerank
from commfind.pipeline.stages.organisations import add_organisations
from commfind.pipeline.stages.people import add_authorships, add_people
from commfind.pipeline.stages.text import add_coherence, add_labels, add_text
from commfind.pipeline.stages.topics import add_topics
from commfind.pipeline.study import Study
from commfind.results.reader import Run
from commfind.settings import Settings


def plan(flow: Flow, inputs: RunInputs, settings: Settings, followed: Run | None = None) -> list[str]:
    """Add every stage to the flow, and return notes on what the input leaves out."""
    study = Study(flow, inputs, settings, graph=add_graph(flow, inputs, settings), followed=followed)
    clusterings = add_clusterings(study)
    communities = add_communities(study, clusterings)
    text = add_text(study)
    bylines = add_bylines(study)
    authorships = add_authorships(study, bylines)
    topics_and_areas = add_topics(study, text)

    # From here on, communities, topics and areas are all just groups of articles.
    groups = [communities.groups, *topics_and_areas] if communities else topics_and_areas
    ranked = [add_rankings(study, each) for each in groups]
    add_profiles(study, groups)
    add_outside_works(study, groups)
    add_labels(study, text, groups)
    coherence = add_coherence(study, text, clusterings, topics_and_areas)
    add_people(study, authorships, ranked, communities)
    add_organisations(study, bylines, groups)

    if communities:
        add_pagerank(study, authorships)
        add_stability(study, clusterings, communities)
        add_slices_and_null_model(study, clusterings, communities, text, coherence)
    return study.notes
