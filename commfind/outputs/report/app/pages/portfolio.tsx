// Where a portfolio lies in the field, where it is absent, and whom it has supported.

import { type Catalogue, loadCatalogue, mostCitedFirst } from "../data/catalogue.ts";
import { part, rows } from "../data/parts.ts";
import { about, groupOf, kinds, listed, portfolio, supportFor } from "../data/run.ts";
import type { Kind, PortfolioPart, Standing } from "../data/types.ts";
import { href, useOption } from "../navigation/address.ts";
import { ArticlesCard, partly } from "../ui/cards.tsx";
import {
  groupColumns,
  growthColumn,
  KIND_MEANINGS,
  listColumns,
  personColumns,
  sizeColumn,
  supportColumn,
} from "../ui/columns.tsx";
import { GroupLink } from "../ui/names.tsx";
import { Card, Choice, Heading } from "../ui/parts.tsx";
import { type Column, GridTable, measure, Table } from "../ui/Table.tsx";
import { capital, counted, heading, number, percent, sentences } from "../wording.ts";
import { Missing } from "./missing.tsx";

const mainKind: Kind = kinds.includes("topic") ? "topic" : "community";

function Spread() {
  const [kind, setKind] = useOption("list", kinds, mainKind);
  const groups = listed(kind).sort((a, b) => (b.portfolio?.articles ?? 0) - (a.portfolio?.articles ?? 0));
  return (
    <Card title="Where it lies" caption={KIND_MEANINGS[kind]}>
      <div class="tools">
        <Choice label="List" options={kinds} value={kind} set={setKind} text={heading} />
      </div>
      <Table name={heading(kind)} rows={groups} columns={listColumns(kind)} />
    </Card>
  );
}

function Leaders({ leaders, catalogue }: { leaders: Standing[]; catalogue: Catalogue }) {
  const options = ["all", "supported", "not supported"];
  const [which, setWhich] = useOption("leaders", options);
  const chosen = leaders.filter((one) => which === "all" || supportFor(one.person) > 0 === (which === "supported"));
  const show = (one: Standing) => {
    const group = groupOf(mainKind, one.cluster);
    return group && <GroupLink group={group} />;
  };
  const columns: Column<Standing>[] = [
    ...personColumns((one: Standing) => catalogue.people[one.person]),
    { name: capital(mainKind), value: (one) => groupOf(mainKind, one.cluster)?.label, show },
    measure("Articles there", (one) => one.articles),
    supportColumn,
  ];
  return (
    <Card
      title="Leaders"
      caption={`The authors of the most cited articles of each ${mainKind}, starting where the portfolio is largest.`}
    >
      <div class="tools">
        <Choice label="Show" options={options} value={which} set={setWhich} text={capital} />
      </div>
      <Table name="Leaders" rows={chosen} columns={columns} />
    </Card>
  );
}

const summary = ({ size, share, known }: PortfolioPart) =>
  sentences(
    `It has ${counted(size, "article")}, which is ${percent(share)} of all ${number(about.records)} records.`,
    known != null && `Only ${number(known)} of the records have the field that it was chosen by, so it may have more.`,
  );

export async function portfolioPage() {
  if (!portfolio)
    return (
      <Missing title="This report has no portfolio">
        Add one with <code>commfind report DIR --portfolio FILE</code>.
      </Missing>
    );
  const [catalogue, roles] = await Promise.all([loadCatalogue(), part(`roles-${mainKind}`)]);
  const presence = (one: Standing) => groupOf(mainKind, one.cluster)?.portfolio?.articles ?? 0;
  const leaders = rows(roles)
    .filter((one) => one.tier === 1)
    .sort((a, b) => presence(b) - presence(a));
  const gaps = listed(mainKind).filter((group) => group.portfolio?.gap);
  const articles = portfolio.articles.map((place) => catalogue.articles[place]);
  return (
    <>
      <Heading title={`Portfolio: ${portfolio.name}`} name="Portfolio">
        {summary(portfolio)} {mainKind === "topic" && <a href={href("")}>See it on the map.</a>}
      </Heading>
      {portfolio.notes.map((note) => (
        <p key={note} class="notice">
          {note}
        </p>
      ))}
      <div class="pair">
        <div class="stack">
          <Spread />
          <ArticlesCard articles={mostCitedFirst(articles)} all={portfolio.size} />
        </div>
        <div class="stack">
          <Card
            title="Emerging without it"
            caption={`The emerging ${heading(mainKind).toLowerCase()} that have no article of the portfolio.`}
          >
            <Table name="Gaps" rows={gaps} columns={[...groupColumns(mainKind), sizeColumn, growthColumn]} first={5} />
          </Card>
          {leaders.length > 0 && <Leaders leaders={leaders} catalogue={catalogue} />}
          {portfolio.missing > 0 && (
            <Card
              title="Not found"
              caption={sentences(
                "These lines of the list match no record.",
                partly(portfolio.notFound[0].values.length, portfolio.missing, "line"),
              )}
            >
              <GridTable name="Not found" grid={portfolio.notFound} />
            </Card>
          )}
        </div>
      </div>
    </>
  );
}
