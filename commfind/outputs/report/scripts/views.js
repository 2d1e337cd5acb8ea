// The four views of a community's networks, after the paper's Figure 6.

const tierColour = { 1: colour("amber"), 2: colour("teal"), 3: colour("grey"), null: colour("grey") };
const tierLegend = () => legend([1, 2, 3].map((tier) => [tierName(tier), tierColour[tier]]));
const GROUP_COLOURS = [colour("teal"), colour("amber"), "#6b5ca5", "#b5485d", "#5c8a3a", "#3f78c0"];

function networkCard(title, caption, key, nodes, links) {
  const places = once(() => layOut(nodes, links));
  const drawing = whenSeen(h("div", { class: "chart" }), (box) => drawNetwork(box, nodes, links, places()));
  return h(
    "figure",
    { class: "card network" },
    h("figcaption", {}, h("h2", {}, title), h("p", {}, caption, key)),
    drawing,
  );
}

/** Says what a view leaves out, if anything. */
function limits({ nodes, allNodes, edges: [drawn], allEdges }, noun) {
  const parts = [
    nodes < allNodes && `the first ${number(nodes)} of ${counted(allNodes, noun)}`,
    drawn.length < allEdges && `${number(drawn.length)} of ${counted(allEdges, "link")}`,
  ].filter(Boolean);
  return parts.length ? ` Shown: ${parts.join(", and ")}.` : "";
}

function articleNodes(articles, colourOf) {
  const sizes = dotSizes(articles.map((article) => article.citations ?? 0));
  return articles.map((article, i) => ({
    size: sizes[i],
    colour: colourOf(article),
    title: articleName(article),
    detail: [article.byline, article.year, `${counted(article.citations ?? 0, "citation")} in its cluster`]
      .filter(Boolean)
      .join(" · "),
  }));
}

function authorNodes(authors, measure, colourOf) {
  const sizes = dotSizes(authors.map((author) => author[measure]));
  return authors.map((author, i) => ({
    size: sizes[i],
    colour: colourOf(author),
    label: authorName(author),
    title: authorName(author),
    detail: `${tierName(author.tier)} · ${counted(author.articles, "article")} · ${counted(author.citations, "citation")} here`,
    href: authorHref(author),
  }));
}

/** A link to a listed community, or else the cluster's number and leading title. */
function clusterName({ cluster, label }) {
  if (communityOf.has(cluster)) return h("a", { href: communityHref(cluster) }, shortened(label, 90));
  return label === `Cluster ${cluster}` ? label : `Cluster ${cluster} (unlisted): ${shortened(label, 70)}`;
}

function neighbourView({ neighbour, citations, linked }, articles) {
  const theirs = records(neighbour.articles);
  const part =
    theirs.length < neighbour.size &&
    ` Shown: the closest ${number(theirs.length)} of its ${number(neighbour.size)} articles.`;
  const [own, other] = [colour("teal"), "#6b5ca5"];
  return networkCard(
    "With its best-connected neighbour",
    [`${counted(neighbour.citations, "citation links", "citations link")} it with `, clusterName(linked[0]), ".", part],
    legend([
      ["this community", own],
      ["its neighbour", other],
    ]),
    [...articleNodes(articles, () => own), ...articleNodes(theirs, () => other)],
    [...edges(citations.edges), ...edges(neighbour.edges)],
  );
}

function citationView({ citations }, articles) {
  const nodes = articleNodes(articles, (article) => tierColour[article.tier]);
  articles.slice(0, 7).forEach((article, i) => {
    if (article.tier === 1) nodes[i].label = articleName(article);
  });
  const caption = `Each dot is an article, larger the more it is cited here.${limits(citations, "article")}`;
  return networkCard("Citations inside it", caption, tierLegend(), nodes, edges(citations.edges));
}

function authorCitationView({ authorCitations: cited }, authors) {
  const nodes = authorNodes(authors.slice(0, cited.nodes), "citations", (author) => tierColour[author.tier]);
  const caption = `Each dot is an author, larger the more they are cited here.${limits(cited, "author")}`;
  return networkCard("Who cites whom", caption, tierLegend(), nodes, edges(cited.edges));
}

function coauthorView({ coauthorships, team }, authors) {
  const nodes = authorNodes(
    authors,
    "articles",
    (author) => GROUP_COLOURS[author.coauthor_group - 1] ?? colour("grey"),
  );
  authors.forEach((author, i) => author.articles > 1 || delete nodes[i].label);
  const groups = `${counted(team.coauthor_groups, "connected group")}; the largest has ${counted(team.largest_group, "author")}.`;
  const caption = `${groups} Colours mark the largest groups, and larger dots wrote more.${limits(coauthorships, "author")}`;
  return networkCard("Who writes with whom", caption, null, nodes, edges(coauthorships.edges));
}

function networkViews(page, articles, authors) {
  return [
    page.neighbour && neighbourView(page, articles),
    citationView(page, articles),
    authors.length > 0 && [authorCitationView(page, authors), coauthorView(page, authors)],
  ];
}
