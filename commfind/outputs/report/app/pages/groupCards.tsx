// The cards on the page of a group. Each is left out where the run has nothing for it.

import type { Article, Catalogue } from "../data/catalogue.ts";
import { about, type Group, groupOf } from "../data/run.ts";
import {
  type Kind,
  type LeadingOrganisation,
  type GroupLink as Link,
  type OutsideWork,
  ROLES,
  type Score,
  type Standing,
  type Team,
} from "../data/types.ts";
import { href, useOption } from "../navigation/address.ts";
import { partly } from "../ui/cards.tsx";
import {
  ARTICLE_COLUMNS,
  KIND_MEANINGS,
  listColumns,
  pagerankColumn,
  personColumns,
  supportColumn,
  TIER_MEANING,
  tierColumn,
} from "../ui/columns.tsx";
import { GroupLink, OrganisationLink, WebLinks } from "../ui/names.tsx";
import { Card, Choice } from "../ui/parts.tsx";
import { type Column, downloaded, measure, Table } from "../ui/Table.tsx";
import { capital, counted, heading, number, percent, sentences, shortened, tierName, times } from "../wording.ts";

export function PartsCard({ kind, parts }: { kind: Kind; parts: Group[] }) {
  const title = `${heading(kind)} within it`;
  return parts.length ? (
    <Card title={title} caption={KIND_MEANINGS[kind]}>
      <Table name={heading(kind)} rows={parts} columns={listColumns(kind)} />
    </Card>
  ) : null;
}

export function LeadingArticles({ group: { kind, cluster, size }, catalogue }: { group: Group; catalogue: Catalogue }) {
  const rankOf = (article: Article) => article[`${kind}_rank`] ?? size;
  const articles = catalogue.articles
    .filter((article) => article[kind] === cluster)
    .sort((a, b) => rankOf(a) - rankOf(b));
  const columns: Column<Article>[] = [
    ...ARTICLE_COLUMNS,
    measure(
      "Cited here",
      (article) => article[`${kind}_citations`],
      `Citations from the other articles of this ${kind}.`,
    ),
    downloaded("Citations", (article) => article.cited_by),
    downloaded("Tier", (article) => article[`${kind}_tier`]),
    pagerankColumn,
  ];
  return (
    <Card title="Leading articles" caption={partly(articles.length, size, "article")}>
      <Table name="Articles" rows={articles} columns={columns} first={8} />
    </Card>
  );
}

interface AuthorsProps {
  group: Group;
  team: Team;
  standings: Standing[];
  catalogue: Catalogue;
}

export function AuthorsCard({ group, team, standings, catalogue: { people } }: AuthorsProps) {
  const sizes = new Map(
    [
      ["1", team.tier1],
      ["2", team.tier2],
      ["3", team.tier3],
    ].filter(([, size]) => size) as [string, number][],
  );
  const options = ["all", ...sizes.keys()];
  const [tier, setTier] = useOption("tier", options);
  const chosen = standings.filter((one) => ["all", `${one.tier}`].includes(tier));
  const columns: Column<Standing>[] = [
    ...personColumns((one: Standing) => people[one.person]),
    tierColumn((one) => one.tier, TIER_MEANING),
    measure("Articles", (one) => one.articles),
    measure(
      "Cited by others",
      (one) => one.citations_from_others,
      `Citations from articles of this ${group.kind} that they did not write.`,
    ),
    downloaded("All citations here", (one) => one.citations),
    measure("Last year", (one) => one.last_year, undefined, String),
    measure(
      "PageRank",
      (one) => people[one.person].pagerank,
      pagerankColumn.meaning,
      (rank) => number(rank, 2),
    ),
    supportColumn,
  ];
  const caption = sentences(
    `Of its ${counted(group.authors ?? 0, "author")}, ${number(team.with_1_or_2_articles)} have one or two articles here and ${number(team.with_5_or_more_articles)} have five or more.`,
    about.fractionalRank && "They rank by tier, and then by citations that are shared among each article's authors.",
    partly(chosen.length, sizes.get(tier) ?? group.authors, "author"),
  );
  const text = (one: string) => (one === "all" ? "All" : `${tierName(Number(one))} (${number(sizes.get(one))})`);
  return (
    <Card title="Leading authors" caption={caption}>
      <div class="tools">
        <Choice label="Tier" options={options} value={tier} set={setTier} text={text} />
      </div>
      <Table name="Authors" rows={chosen} columns={columns} />
    </Card>
  );
}

export function OrganisationsCard({
  group,
  leading,
  catalogue,
}: {
  group: Group;
  leading: LeadingOrganisation[];
  catalogue: Catalogue;
}) {
  const roles = ROLES.filter((role) => leading.some((one) => one.role === role));
  const [role, setRole] = useOption("behind", roles);
  if (!role) return null;
  const chosen = leading.filter((one) => one.role === role);
  const inCorpus = (name: string) =>
    catalogue.organisations[role].find((one) => one.name === name)?.articles ?? Number.NaN;
  const lifts = new Map(
    chosen.map((one) => [one, one.articles / one.known / (inCorpus(one.name) / (about.roles[role]?.known ?? 1))]),
  );
  const columns: Column<LeadingOrganisation>[] = [
    { name: capital(role), value: (one) => one.name, show: (one) => <OrganisationLink one={one} /> },
    measure("Articles", (one) => one.articles),
    measure("Share", (one) => one.articles / one.known, `Of the ${number(chosen[0].known)} that name one.`, percent),
    measure(
      "Against the corpus",
      (one) => lifts.get(one),
      "At ×2, it is twice as common here as in the whole corpus.",
      times,
    ),
  ];
  return (
    <Card
      title="Who stands behind it"
      caption={`${number(chosen[0].known)} of its ${counted(group.size, "article")} name their ${role}.`}
    >
      <div class="tools">
        <Choice label="Show" options={roles} value={role} set={setRole} text={heading} />
      </div>
      <Table name={heading(role)} rows={chosen} columns={columns} />
    </Card>
  );
}

export function OutsideWorks({ works }: { works: OutsideWork[] }) {
  const columns: Column<OutsideWork>[] = [
    {
      name: "Work",
      value: (one) => one.work,
      show: (one) => (
        <>
          {one.work}{" "}
          <small>
            <WebLinks work={{ article_id: one.cited, doi: one.work.match(/\b10\.\d{4,9}\/[^\s,\]]+/)?.[0] }} />
          </small>
        </>
      ),
    },
    measure("Cited here", (one) => one.citations),
  ];
  const caption =
    "The works that it cites most among those that the corpus has no record of. A field's classics often stand here.";
  return works.length ? (
    <Card title="What it builds on" caption={caption}>
      <Table name="Outside works" rows={works} columns={columns} first={5} />
    </Card>
  ) : null;
}

export function Neighbours({ kind, links }: { kind: Kind; links: Link[] }) {
  const show = ({ other, label }: Link) => {
    const group = groupOf(kind, other);
    return group ? (
      <GroupLink group={group} />
    ) : (
      <a href={href(kind, other)}>{shortened(label ?? "", 90)} (not listed)</a>
    );
  };
  const columns: Column<Link>[] = [
    downloaded("Number", (link) => link.other),
    { name: capital(kind), value: (link) => groupOf(kind, link.other)?.label ?? link.label, show },
    measure("Citations", (link) => link.citations || null, "Between the two, in both directions."),
  ];
  return links.length ? (
    <Card title="Closest neighbours">
      <Table name="Neighbours" rows={links} columns={columns} first={5} />
    </Card>
  ) : null;
}

export function Review({ scores }: { scores: Score[] }) {
  const columns: Column<Score>[] = [
    { name: "Score", value: ({ score }) => score && `${score}: ${about.scoreNames[score]}` },
    { name: "Keywords", value: (one) => one.keywords },
    { name: "Relevance", value: (one) => one.relevance },
  ];
  return scores.length ? (
    <Card title="Review" caption="Rated from titles and abstracts alone.">
      <Table name="Review" rows={scores} columns={columns} />
    </Card>
  ) : null;
}
