// A community's page.

const PAGERANK = "PageRank is influence in the whole graph; the mean article has 1.";
const STAR = "This cluster is a star: nearly all its links run through one article, so it may be no community of people.";

const crumbs = (...rest) => h("div", { class: "crumbs" }, h("a", { href: "#/" }, "← All communities"), rest);

function items(rows) {
  const cell = (content) => h("div", {}, content);
  const item = (cells) => h("li", {}, cells.map(cell));
  return h("ul", { class: "items" }, rows.map(item));
}

function articleItem(article) {
  // A page holds only the leading authors of a large community, so a byline may lack some of its team.
  const first = (article.authors ?? []).slice(0, 3).map((author) => authorLink(author));
  const about = [
    article.year && `${article.year}`,
    first.length > 0 && [joined(first, " · "), article.team > first.length && " and others"],
    article.pagerank != null && `PageRank ${number(article.pagerank, 1)}`,
  ];
  const main = [articleLink(article), h("small", {}, joined(about.filter(Boolean), " · "))];
  return article.tier ? [main, [`${number(article.citations)} `, badge(tierName(article.tier))]] : [main];
}

function articlesCard(articles, size) {
  const caption = [
    "By citations from inside the community.",
    articles.length < size && `The first ${number(articles.length)} of ${number(size)}.`,
    articles.some((article) => article.pagerank != null) && PAGERANK,
  ];
  return card(
    "Leading articles",
    caption.filter(Boolean).join(" "),
    expandable(articles, 8, (some) => items(some.map(articleItem))),
  );
}

function authorsCard(authors, team) {
  const has = (key) => authors.some((author) => author[key] != null);
  const columns = [
    ["Author", (author) => authorLink(author), "name"],
    ["Articles", (author) => number(author.articles), "number"],
    ["Cited by others", (author) => number(author.citations_from_others), "number"],
    ["All citations", (author) => number(author.citations), "number"],
    has("last_year") && ["Last year", (author) => `${author.last_year ?? "–"}`, "number"],
    has("pagerank") && ["PageRank", (author) => number(author.pagerank, 1), "number"],
  ].filter(Boolean);
  const meanings = {
    1: "of its most cited articles",
    2: "of its other cited articles",
    3: "of articles that it does not cite",
    null: "",
  };
  const tiers = [...new Set(authors.map((author) => author.tier))].map((tier, i) => {
    const members = authors.filter((author) => author.tier === tier);
    const all = tier ? team[`tier${tier}`] : team.authors;
    const cut = members.length < all && ` (${number(members.length)} listed)`;
    const summary = h("summary", {}, badge(tierName(tier)), ` ${counted(all, "author")} ${meanings[tier]}`, cut);
    return h(
      "details",
      { class: "tier", open: i === 0 },
      summary,
      expandable(members, 10, (some) => table(columns, some)),
    );
  });
  const caption = [
    `${counted(team.authors, "author")}: ${number(team.with_1_or_2_articles)} with one or two articles here,`,
    `${number(team.with_5_or_more_articles)} with five or more. Citations count from inside the community;`,
    "“by others” leaves out those from their own articles.",
    has("pagerank") ? PAGERANK : "",
  ];
  return card("Authors by tier", caption.join(" "), tiers);
}

function linkedCard(linked) {
  const row = (other) => [clusterName(other), number(other.citations)];
  return card(
    "Closest clusters",
    "By citations in both directions.",
    expandable(linked, 4, (some) => items(some.map(row))),
  );
}

function reviewCard(scores) {
  const row = ({ score, keywords, relevance }) => [
    [keywords, relevance].filter(Boolean).join(" · "),
    badge(`${score}: ${listing.scoreNames[score]}`),
  ];
  return card("Review", "Rated from titles and abstracts alone.", items(scores.map(row)));
}

async function fullPage(community) {
  const page = await unpack(`page-${community.cluster}`);
  const [articles, authors] = [records(page.articles), records(page.authors)];
  for (const [article, author] of edges(page.bylines)) (articles[article].authors ??= []).push(authors[author]);
  for (const article of articles) article.byline = article.authors?.slice(0, 3).map(authorName).join("; ");
  const activity = () => whenSeen(h("div", { class: "chart years" }), (box) => drawYears(box, page.years));
  const left = [articlesCard(articles, community.size), page.linked.length > 0 && linkedCard(page.linked)];
  const right = [
    authors.length > 0 && authorsCard(authors, page.team),
    page.years[0].length > 0 && card("Activity", "Articles by year of publication.", activity()),
    community.scores.length > 0 && reviewCard(community.scores),
  ].filter(Boolean);
  if (!right.length) right.push(left.pop());
  return [
    h("div", { class: "pair" }, h("div", { class: "stack" }, left), h("div", { class: "stack" }, right)),
    h("div", { class: "pair" }, networkViews(page, articles, authors)),
  ];
}

const howToAdd = (cluster) => ["To add its page, run ", h("code", {}, `commfind report DIR --cluster ${cluster}`), "."];

function briefPage(community) {
  const leaders = community.leaders.map((leader) => [authorLink(leader)]);
  return [
    h(
      "p",
      { class: "notice" },
      "To keep this file small, only the top-ranked communities have all their articles, authors and networks. ",
      howToAdd(community.cluster),
    ),
    h(
      "div",
      { class: "pair" },
      articlesCard(community.articles, community.size),
      leaders.length > 0 &&
        card(
          "Tier 1 authors",
          leaders.length < community.tier1 && `The first ${leaders.length} of ${number(community.tier1)}.`,
          items(leaders),
        ),
      community.scores.length > 0 && reviewCard(community.scores),
    ),
  ];
}

async function communityPage(cluster) {
  const community = communityOf.get(Number(cluster));
  if (!community) {
    const help = /^\d+$/.test(cluster) && h("p", { class: "lede" }, howToAdd(cluster));
    return [crumbs(), h("h1", {}, "This report has no such community"), help];
  }
  const place = community.rank ? ` · rank ${number(community.rank)}` : "";
  const chip = (word) => h("span", { class: "chip" }, word);
  return [
    crumbs(badge(community.stage), `Cluster ${community.cluster}${place}`),
    h("h1", {}, community.label),
    community.keywords && h("div", { class: "chips" }, community.keywords.split("; ").map(chip)),
    community.star && h("p", { class: "notice" }, STAR),
    facts(MEASURES.map((measure) => [measure.name, measure.text(community), measure.meaning])),
    hasPage(community.cluster) ? await fullPage(community) : briefPage(community),
  ];
}
