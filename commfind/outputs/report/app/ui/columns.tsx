// The columns that tables of groups, articles and people share, each with its meaning in plain words.

import type { Article } from "../data/catalogue.ts";
import { about, type Group, groupOf, kinds, listed, parentOf, portfolio, supportFor } from "../data/run.ts";
import type { Kind, Maybe, Named, Stage, Standing } from "../data/types.ts";
import { capital, joined, nameOf, number, percent, sentences, tierName, times, titleOf, years } from "../wording.ts";
import { ArticleEntry, GroupLink, People, PersonLink } from "./names.tsx";
import { Badge } from "./parts.tsx";
import { type Column, downloaded, measure } from "./Table.tsx";

const [fewest, most] = about.sizes.map((size) => number(size));

export const KIND_MEANINGS: Record<Kind, string> = {
  area: "An area is a broad part of the field, made of related topics.",
  topic: "A topic is a set of records that cite each other, cite the same works or use the same words.",
  community: `A community is a tight group of ${fewest} to ${most} articles that cite each other.`,
};

export const STAGE_MEANINGS: Record<Stage, string> = {
  selected: `Selected communities are the most densely linked of those that ${about.twoMethods ? "two different methods found" : "passed the run's tests"}.`,
  convergent: about.twoMethods
    ? "Convergent communities were found by two different methods, so they are unlikely to be an accident of one."
    : "Convergent communities passed the run's tests, which did not include a second method.",
  "in range": `Clusters in range have the size of a community, ${fewest} to ${most} articles, but need not be convergent.`,
  "too large": `A cluster of more than ${most} articles is too large to be one community.`,
  "out of range": `A cluster of fewer than ${fewest} articles is out of range: too small to be a community.`,
};

export const TIER_MEANING = `Tier 1 is the ${about.topPercent}% of a group's articles that the group itself cites most, Tier 2 its other cited articles, and Tier 3 the uncited. Authors take the tier of their best article.`;

const dated = kinds.flatMap(listed).find((group) => group.recent_from != null);
export const GROWTH_MEANING =
  dated?.recent_from == null
    ? ""
    : `Its share of all records since ${dated.recent_from}, divided by its share in ${years(dated.earlier_from, dated.recent_from - 1)}. It is called emerging or fading only where chance cannot explain the change.`;

/** A group that had no share in the earlier years has grown without bound. */
const growthOf = (group: Group) => group.growth_ratio ?? (group.recent_share ? Infinity : null);
export const growthText = (group: Group) =>
  group.growth_ratio != null ? times(group.growth_ratio) : group.recent_share ? "new" : "–";

export const growthColumn: Column<Group> = {
  ...measure("Growth", growthOf, GROWTH_MEANING),
  show: (group) => (
    <>
      {group.growth && group.growth !== "steady" && <Badge text={group.growth} />} {growthText(group)}
    </>
  ),
};

const digits = (count: number) => (value: number) => number(value, count);
export const sizeColumn = measure<Group>("Articles", (group) => group.size);
export const medianYearColumn = measure<Group>(
  "Median year",
  (group) => group.median_year,
  "Half of its articles appeared before this.",
  String,
);
export const QUALITY_COLUMNS = [
  measure<Group>("Density", (group) => group.ienr, "Citation links inside it, per article (IENR).", digits(2)),
  measure<Group>(
    "Conductance",
    (group) => group.conductance,
    "The share of its citation links that lead outside. Low marks an isolated niche.",
    digits(2),
  ),
  measure<Group>(
    "Coherence",
    (group) => group.coherence,
    "How much more vocabulary its articles share than random ones do. Chance gives 0.",
    digits(3),
  ),
  measure<Group>(
    "Agreement",
    (group) => group.jaccard,
    "Its overlap with what a second method found (Jaccard index); 1 is identical.",
    digits(2),
  ),
  measure<Group>(
    "Stability",
    (group) => group.stability,
    "The share of repeated runs in which both methods agreed on it.",
    digits(2),
  ),
];

export const PORTFOLIO_COLUMNS = [
  measure<Group>(
    "In portfolio",
    (group) => group.portfolio?.articles,
    `Its articles in the portfolio “${portfolio?.name}”.`,
  ),
  downloaded<Group>("Portfolio's share", (group) => group.portfolio?.share),
  measure<Group>(
    "Presence",
    (group) => group.portfolio?.lift,
    `The portfolio's share of it, divided by its share of all records, which is ${percent(portfolio?.share ?? 0)}.`,
    times,
  ),
];
export const supportColumn = measure<Standing>(
  "In portfolio",
  (one) => (portfolio && one.tier === 1 ? supportFor(one.person) : null),
  "A Tier 1 author's articles in the portfolio, on any subject.",
);

/** The group's name, with its leaders beneath if they are wanted. */
const BADGES = `One marked “selected” is among the densest. One marked “in range” has the right size, but ${about.twoMethods ? "a second method did not confirm it" : "failed a test"}.`;

export function groupColumns<Row extends Group>(kind: Kind, withLeaders = true): Column<Row>[] {
  const show = (group: Row) => (
    <>
      <GroupLink group={group} /> {group.stage && group.stage !== "convergent" && <Badge text={group.stage} />}
      {withLeaders && (
        <small>
          <People people={group.leaders} />
        </small>
      )}
    </>
  );
  return [
    downloaded("Number", (group) => group.cluster),
    {
      name: capital(kind),
      value: (group) => group.label,
      show,
      meaning:
        sentences(
          withLeaders && about.people > 0 && "Beneath its name are the leading authors of its most cited articles.",
          kind === "community" && BADGES,
        ) || undefined,
    },
    downloaded("Leaders", (group) => joined(group.leaders.map(nameOf), "; ") || null),
    downloaded("Lies in", (group) => parentOf(group)?.label),
    downloaded("Stage", (group) => group.stage),
    downloaded("Trend", (group) => group.growth),
    downloaded("Keywords", (group) => group.keywords),
  ];
}

/** The usual columns of a list of groups. */
export const listColumns = (kind: Kind): Column<Group>[] => [
  ...groupColumns(kind),
  sizeColumn,
  growthColumn,
  ...PORTFOLIO_COLUMNS,
];

export function tierColumn<Row>(tierOf: (row: Row) => Maybe<number>, meaning?: string): Column<Row> {
  return { name: "Tier", value: tierOf, show: (row) => <Badge text={tierName(tierOf(row))} />, meaning };
}

export function personColumns<Row>(personOf: (row: Row) => Named): Column<Row>[] {
  return [
    { name: "Author", value: (row) => nameOf(personOf(row)), show: (row) => <PersonLink person={personOf(row)} /> },
    downloaded("Author id", (row) => personOf(row).author_id),
  ];
}

export const pagerankColumn = measure<{ pagerank?: Maybe<number> }>(
  "PageRank",
  (row) => row.pagerank,
  "Influence through chains of citations in the whole corpus. The average article has 1.",
  digits(2),
);

export const ARTICLE_COLUMNS: Column<Article>[] = [
  downloaded("Id", (article) => article.article_id),
  { name: "Article", value: titleOf, show: (article) => <ArticleEntry article={article} /> },
  downloaded("Authors", (article) => joined(article.byline.map(nameOf), "; ") || null),
  downloaded("DOI", (article) => article.doi),
  measure("Year", (article) => article.year, undefined, String),
];

export const citedColumn = measure<Article>(
  "Citations",
  (article) => article.cited_by || (about.funnel.length ? 0 : null),
  "Citations from the articles of this corpus.",
);

/** The article's group of the finest kind that places every record. */
export function placeColumns(): Column<Article>[] {
  const kind = kinds.includes("topic") ? "topic" : "community";
  const home = (article: Article) => groupOf(kind, article[kind]);
  const show = (article: Article) => {
    const group = home(article);
    return group ? <GroupLink group={group} /> : "–";
  };
  return [{ name: capital(kind), value: (article) => home(article)?.label, show }];
}
