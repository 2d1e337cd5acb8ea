// An author's page: their communities, and their tier in each.

async function authorPage(id) {
  const { authors, membershipsOf } = await loadAuthors();
  const author = authors.find((one) => one.author_id === id);
  if (!author) return [crumbs(), h("h1", {}, "This report has no such author")];

  const byTier = (a, b) =>
    (a.tier ?? 4) - (b.tier ?? 4) || b.articles - a.articles || a.community.rank - b.community.rank;
  const memberships = membershipsOf(author).sort(byTier);
  const topic = ({ community }) => h("a", { href: communityHref(community.cluster) }, shortened(community.label, 160));
  const columns = [
    ["Their tier", ({ tier }) => badge(tierName(tier)), "short"],
    ["Community", topic, "name"],
    ["Stage", ({ community }) => community.stage],
    ["Their articles", ({ articles }) => number(articles), "number"],
  ];
  const elsewhere = author.clusters - memberships.length;
  const caption = [
    "Tier 1 wrote one of a community's most cited articles, Tier 2 another cited one, and Tier 3 only uncited ones.",
    elsewhere > 0 &&
      ` They also write in ${counted(elsewhere, "cluster")} that this report does not list, such as those outside the size range.`,
  ];
  const summary = [
    ["Articles", number(author.articles), "In the whole graph."],
    ["Citations", number(author.citations), "Of those articles, from the graph."],
    ["Co-authors", number(author.coauthors), "People they wrote with."],
    ["Clusters", number(author.clusters), "That they write in, of any size."],
    author.pagerank != null && ["PageRank", number(author.pagerank, 1), "Their share of their articles' influence."],
  ];
  return [
    crumbs("Author"),
    h("h1", {}, authorName(author)),
    facts(summary.filter(Boolean)),
    card("Their communities", caption, table(columns, memberships)),
  ];
}
