// The list of people, and a person's page.

import { extent, group, least } from "d3-array";
import {
  type Article,
  type Catalogue,
  loadCatalogue,
  mostCitedFirst,
  type Person,
  spellingsOf,
} from "../data/catalogue.ts";
import { part, rowsWith } from "../data/parts.ts";
import { about, type Group, groupOf, kinds } from "../data/run.ts";
import type { Kind, Post, Standing } from "../data/types.ts";
import { href } from "../navigation/address.ts";
import { ActivityOf, ArticlesCard, catalogueLimit } from "../ui/cards.tsx";
import {
  groupColumns,
  KIND_MEANINGS,
  pagerankColumn,
  personColumns,
  TIER_MEANING,
  tierColumn,
} from "../ui/columns.tsx";
import { GroupLink, OrganisationLink } from "../ui/names.tsx";
import { Card, Facts, Heading } from "../ui/parts.tsx";
import { type Column, measure, Table } from "../ui/Table.tsx";
import { counted, heading, nameOf, number, sentences, years } from "../wording.ts";
import { Missing } from "./missing.tsx";

const CITATIONS = "Citations of their articles from inside this corpus.";

export const PEOPLE_COLUMNS: Column<Person>[] = [
  ...personColumns((person: Person) => person),
  measure("Articles", (person) => person.articles),
  measure("Citations", (person) => (about.funnel.length ? person.citations : null), CITATIONS),
];

/** The group that holds most of a person's articles, which tells namesakes apart. */
export function mainGroupColumn(): Column<Person> {
  const kind = kinds.includes("topic") ? "topic" : "community";
  const mainOf = (person: Person) => {
    const byGroup = group(person.held, (article) => groupOf(kind, article[kind]));
    return least(
      [...byGroup].filter(([one]) => one),
      ([, articles]) => -articles.length,
    )?.[0];
  };
  const show = (person: Person) => {
    const main = mainOf(person);
    return main ? <GroupLink group={main} /> : "–";
  };
  return { name: `Main ${kind}`, value: (person) => mainOf(person)?.label, show };
}

export async function peoplePage() {
  const catalogue = await loadCatalogue();
  const people = catalogue.people.toSorted((a, b) => b.citations - a.citations || b.articles - a.articles);
  return (
    <>
      <Heading title="People">
        {sentences(
          "The authors of the whole corpus. The page of each group names its own leaders.",
          catalogueLimit(catalogue),
        )}
      </Heading>
      <Card title={counted(people.length, "author")}>
        <Table
          name="People"
          rows={people}
          columns={[...PEOPLE_COLUMNS, pagerankColumn, mainGroupColumn()]}
          first={25}
        />
      </Card>
    </>
  );
}

type Membership = Group & { standing: Standing };

function Memberships({ kind, standings }: { kind: Kind; standings: Standing[] }) {
  const found = standings
    .flatMap((standing): Membership[] => {
      const one = groupOf(kind, standing.cluster);
      return one ? [{ ...one, standing }] : [];
    })
    .sort(({ standing: a }, { standing: b }) => b.articles - a.articles || (a.tier ?? 4) - (b.tier ?? 4));
  const columns: Column<Membership>[] = [
    ...groupColumns<Membership>(kind, false),
    measure("Their articles", (one) => one.standing.articles),
    tierColumn((one) => one.standing.tier, TIER_MEANING),
  ];
  const title = `Their ${heading(kind).toLowerCase()}`;
  return found.length ? (
    <Card title={title} caption={KIND_MEANINGS[kind]}>
      <Table name={heading(kind)} rows={found} columns={columns} first={5} />
    </Card>
  ) : null;
}

type Coauthor = [person: Person, joint: Article[]];

function coauthorsOf(person: Person): Coauthor[] {
  const pairs = person.held.flatMap((article) => article.authors.map((other) => ({ article, other })));
  return [...group(pairs, (pair) => pair.other)]
    .filter(([other]) => other !== person)
    .map(([other, joint]): Coauthor => [other, joint.map((pair) => pair.article)])
    .sort((a, b) => b[1].length - a[1].length);
}

function Coauthors({ coauthors, isWhole }: { coauthors: Coauthor[]; isWhole: boolean }) {
  const span = ([, joint]: Coauthor) => extent(joint, (article) => article.year ?? undefined);
  const columns: Column<Coauthor>[] = [
    ...personColumns(([other]: Coauthor) => other),
    measure("Joint articles", ([, joint]) => joint.length),
    measure("First", (one) => span(one)[0], undefined, String),
    measure("Last", (one) => span(one)[1], undefined, String),
  ];
  const caption = isWhole ? "" : "On those of their articles that this report holds.";
  return coauthors.length ? (
    <Card title="Co-authors" caption={caption}>
      <Table name="Co-authors" rows={coauthors} columns={columns} />
    </Card>
  ) : null;
}

function Institutions({ person, catalogue }: { person: Person; catalogue: Catalogue }) {
  const posts = rowsWith(catalogue.posts, "person", person.place).sort(
    (a, b) => (b.last_year ?? 0) - (a.last_year ?? 0) || b.articles - a.articles,
  );
  const at = (post: Post) => catalogue.organisations.institution[post.institution];
  const columns: Column<Post>[] = [
    { name: "Institution", value: (post) => at(post).name, show: (post) => <OrganisationLink one={at(post)} /> },
    measure("Articles", (post) => post.articles),
    measure("First", (post) => post.first_year, undefined, String),
    measure("Last", (post) => post.last_year, undefined, String),
  ];
  return posts.length ? (
    <Card title="Institutions" caption="From the addresses on their articles.">
      <Table name="Institutions" rows={posts} columns={columns} first={5} />
    </Card>
  ) : null;
}

/** Ids that are made from one name share their part before a tilde. */
function Namesakes({ person, catalogue }: { person: Person; catalogue: Catalogue }) {
  const stem = (one: Person) => one.author_id.split("~")[0];
  const isNamesake = (one: Person) => one !== person && (stem(one) === stem(person) || nameOf(one) === nameOf(person));
  const found = catalogue.people.filter(isNamesake).sort((a, b) => b.articles - a.articles);
  const caption = "They have a like name, but were taken for other people.";
  return found.length ? (
    <Card title="Namesakes" caption={caption}>
      <Table name="Namesakes" rows={found} columns={[...PEOPLE_COLUMNS, mainGroupColumn()]} first={3} />
    </Card>
  ) : null;
}

export async function authorPage(id: string) {
  const catalogue = await loadCatalogue();
  const person = catalogue.people.find((one) => one.author_id === id);
  if (!person)
    return (
      <Missing title="This report has no such author" sought={id}>
        {catalogueLimit(catalogue)}
      </Missing>
    );

  const roles = await Promise.all(kinds.map((kind) => part(`roles-${kind}`)));
  const [coauthors, isWhole] = [coauthorsOf(person), person.held.length >= person.articles];
  const spellings = spellingsOf(person).slice(1);
  const [first, last] = extent(person.held, (article) => article.year ?? undefined);
  return (
    <>
      <Heading
        title={nameOf(person)}
        name={nameOf(person)}
        trail={[
          <a key="all" href={href("people")}>
            People
          </a>,
          "Author",
        ]}
      >
        {spellings.length > 0 && `Also printed as ${spellings.join("; ")}`}
      </Heading>
      <Facts
        facts={[
          { name: "Articles", value: number(person.articles), meaning: "In this corpus." },
          about.funnel.length > 0 && { name: "Citations", value: number(person.citations), meaning: CITATIONS },
          isWhole && first != null && { name: "Years", value: years(first, last) },
          isWhole && { name: "Co-authors", value: number(coauthors.length) },
          person.pagerank != null && {
            name: "PageRank",
            value: number(person.pagerank, 2),
            meaning: pagerankColumn.meaning,
          },
        ]}
      />
      <div class="pair wide-first">
        <div class="stack">
          <ArticlesCard articles={mostCitedFirst(person.held)} all={person.articles} />
          <ActivityOf articles={person.held} all={person.articles} />
        </div>
        <div class="stack">
          {kinds.map(
            (kind, place) =>
              kind !== "area" && (
                <Memberships key={kind} kind={kind} standings={rowsWith(roles[place], "person", person.place)} />
              ),
          )}
          <Coauthors coauthors={coauthors} isWhole={isWhole} />
          <Institutions person={person} catalogue={catalogue} />
          <Namesakes person={person} catalogue={catalogue} />
        </div>
      </div>
    </>
  );
}
