// The map of how the listed communities cite each other.

let mapped = { key: null };

/** The first phrase of a label, with the second where both are short. */
function shortLabel(label) {
  const phrases = label.split("; "),
    two = phrases.slice(0, 2).join(", ");
  return two.length <= 18 ? two : phrases[0];
}

/** Draw the whole stage with its misses faded or, where that would be too many, the best of the matches. */
function drawMap(inStage, matching) {
  const whole = inStage.length <= listing.mapSize;
  const shown = whole ? inStage : matching.slice(0, listing.mapSize);
  const hits = new Set(matching);
  const sizes = dotSizes(shown.map((community) => community.size));
  const nodes = shown.map((community, i) => ({
    size: sizes[i],
    colour: stageColour[community.stage],
    faded: !hits.has(community),
    label: shortLabel(community.label),
    title: community.label,
    detail: `${counted(community.size, "article")} · IENR ${number(community.ienr, 1)} · ${community.stage}`,
    href: communityHref(community.cluster),
  }));
  const key = shown.map((community) => community.cluster).join();
  if (key !== mapped.key) {
    const place = new Map(shown.map((community, i) => [community.cluster, i]));
    const [sources, targets, weights] = listing.links;
    const links = [];
    sources.forEach((source, i) => {
      if (place.has(source) && place.has(targets[i]))
        links.push([place.get(source), place.get(targets[i]), weights[i]]);
    });
    mapped = { key, links, places: layOut(nodes, links) };
  }
  const stages = STAGES.filter((stage) => shown.some((community) => community.stage === stage));
  fill(
    byId("map-caption"),
    !whole && matching.length > shown.length && `The best ${number(shown.length)} of ${number(matching.length)}. `,
    "Dots grow with size. Lines are the strongest links.",
    legend(stages.map((stage) => [stage, stageColour[stage]])),
  );
  return drawNetwork(byId("map"), nodes, mapped.links, mapped.places);
}
