// The lists of institutions, countries, funders and journals, and the page of one.

import { rollups } from "d3-array";
import { type Catalogue, loadCatalogue, mostCitedFirst, type Organisation, type Person } from "../data/catalogue.ts";
import { part, rowsWith } from "../data/parts.ts";
import { about, type Group, groupOf, kinds } from "../data/run.ts";
import { type Kind, ROLES, type Role } from "../data/types.ts";
import { href, useOption } from "../navigation/address.ts";
import { ActivityOf, ArticlesCard, catalogueLimit, partly } from "../ui/cards.tsx";
import { groupColumns, growthColumn, KIND_MEANINGS, personColumns } from "../ui/columns.tsx";
import { OrganisationLink } from "../ui/names.tsx";
import { Card, Choice, Facts, Heading } from "../ui/parts.tsx";
import { type Column, measure, Table } from "../ui/Table.tsx";
import { capital, counted, heading, number, percent, sentences } from "../wording.ts";
import { Missing } from "./missing.tsx";

const knownOf = (role: Role) => about.roles[role]?.known ?? 0;
const coverage = (role: Role) =>
  `${number(knownOf(role))} of the ${counted(about.records, "record")} name their ${role}.`;

export const organisationColumns = (name: string): Column<Organisation>[] => [
  { name, value: (one) => one.name, show: (one) => <OrganisationLink one={one} /> },
  measure("Articles", (one) => one.articles),
];

function Organisations({ catalogue, roles }: { catalogue: Catalogue; roles: Role[] }) {
  const [role, setRole] = useOption("role", roles);
  const found = catalogue.organisations[role];
  const share = measure<Organisation>(
    "Share",
    (one) => one.articles / knownOf(role),
    `Of the ${number(knownOf(role))} records that name one. A record counts once for each that it names.`,
    percent,
  );
  return (
    <div class="prose">
      <Heading title="Organisations">
        Who stands behind the articles, as their addresses, funding notes and sources tell.
      </Heading>
      <Card
        title={heading(role)}
        caption={sentences(coverage(role), partly(found.length, about.roles[role]?.count, role))}
      >
        <div class="tools">
          <Choice label="Show" options={roles} value={role} set={setRole} text={heading} />
        </div>
        <Table name={heading(role)} rows={found} columns={[...organisationColumns(capital(role)), share]} first={25} />
      </Card>
    </div>
  );
}

export async function organisationsPage() {
  const roles = ROLES.filter(knownOf);
  if (!roles.length)
    return <Missing title="This run has no organisations">Its input names no addresses, funders or journals.</Missing>;
  return <Organisations catalogue={await loadCatalogue()} roles={roles} />;
}

type Presence = Group & { count: number };

/** Where the report lacks some of its articles, only the groups that it helps to lead have exact counts. */
async function presences(one: Organisation, kind: Kind): Promise<Presence[]> {
  const counts =
    one.held.length >= one.articles
      ? rollups(
          one.held,
          (some) => some.length,
          (article) => article[kind],
        )
      : rowsWith((await part(`details-${kind}`)).organisations, "name", one.name)
          .filter(({ role }) => role === one.role)
          .map((row) => [row.cluster, row.articles] as const);
  return counts
    .flatMap(([cluster, count]) => {
      const group = groupOf(kind, cluster);
      return group ? { ...group, count } : [];
    })
    .sort((a, b) => b.count - a.count);
}

function Presences({ one, found }: { one: Organisation; found: Record<string, Presence[]> }) {
  const options = kinds.filter((kind) => found[kind].length);
  const [kind, setKind] = useOption("list", options, options.includes("topic") ? "topic" : options[0]);
  if (!kind) return null;
  const columns: Column<Presence>[] = [
    ...groupColumns<Presence>(kind, false),
    measure("Its articles", (group) => group.count),
    measure("All articles", (group) => group.size),
    growthColumn,
  ];
  return (
    <Card
      title="Where its articles lie"
      caption={sentences(
        KIND_MEANINGS[kind],
        one.held.length < one.articles && "Only those in which it is among the leaders are listed.",
      )}
    >
      <div class="tools">
        <Choice label="List" options={options} value={kind} set={setKind} text={heading} />
      </div>
      <Table name={heading(kind)} rows={found[kind]} columns={columns} />
    </Card>
  );
}

type Member = [person: Person, articles: number];

function People({ one, catalogue }: { one: Organisation; catalogue: Catalogue }) {
  const isEmployer = one.role === "institution";
  const posts = isEmployer
    ? rowsWith(catalogue.posts, "institution", catalogue.organisations.institution.indexOf(one))
    : [];
  const members: Member[] = posts.length
    ? posts.map((post) => [catalogue.people[post.person], post.articles])
    : rollups(
        one.held.flatMap((article) => article.authors),
        (some) => some.length,
        (person) => person,
      );
  const caption = sentences(
    posts.length ? "The authors who give it as their address." : "All the authors of its articles, wherever they work.",
    one.held.length < one.articles && "Only the articles that this report holds are counted.",
  );
  const columns: Column<Member>[] = [
    ...personColumns(([person]: Member) => person),
    measure("Articles", ([, articles]) => articles),
  ];
  return members.length ? (
    <Card title="People" caption={caption}>
      <Table name="People" rows={members.sort((a, b) => b[1] - a[1])} columns={columns} />
    </Card>
  ) : null;
}

export async function organisationPage(role: Role, name: string) {
  const catalogue = await loadCatalogue();
  const one = catalogue.organisations[role].find((other) => other.name === name);
  if (!one)
    return (
      <Missing title={`This report has no such ${role}`} sought={name}>
        {catalogueLimit(catalogue)}
      </Missing>
    );
  const found = Object.fromEntries(await Promise.all(kinds.map(async (kind) => [kind, await presences(one, kind)])));
  return (
    <>
      <Heading
        title={name}
        name={name}
        trail={[
          <a key="all" href={href("organisations", undefined, { role })}>
            {heading(role)}
          </a>,
          capital(role),
        ]}
      />
      <Facts
        facts={[
          { name: "Articles", value: number(one.articles), meaning: "In this corpus." },
          {
            name: "Share",
            value: percent(one.articles / knownOf(role)),
            meaning: `Only the records that name one count: ${coverage(role)}`,
          },
        ]}
      />
      <div class="pair wide-first">
        <div class="stack">
          <Presences one={one} found={found} />
          <ArticlesCard articles={mostCitedFirst(one.held)} all={one.articles} />
        </div>
        <div class="stack">
          <People one={one} catalogue={catalogue} />
          <ActivityOf articles={one.held} all={one.articles} />
        </div>
      </div>
    </>
  );
}
