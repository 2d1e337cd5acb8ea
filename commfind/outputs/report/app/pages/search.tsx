// What a search finds.

import { useMemo } from "preact/hooks";
import { type Catalogue, loadCatalogue } from "../data/catalogue.ts";
import type { Kind } from "../data/types.ts";
import { useParameter } from "../navigation/address.ts";
import { type Found, type GroupHit, loadFinder } from "../search/finder.ts";
import { ArticlesCard, catalogueLimit } from "../ui/cards.tsx";
import { groupColumns, growthColumn, sizeColumn } from "../ui/columns.tsx";
import { Card, Heading } from "../ui/parts.tsx";
import { type Column, measure, Table } from "../ui/Table.tsx";
import { counted, heading, joined, sentences } from "../wording.ts";
import { mainGroupColumn, PEOPLE_COLUMNS } from "./author.tsx";
import { organisationColumns } from "./organisation.tsx";

const HELP =
  "Search finds words of titles and labels, people, organisations, ids and DOIs. All words must occur, and quotes keep a phrase together.";

function Groups({ kind, found }: { kind: Kind; found: GroupHit[] }) {
  const rows = found.filter((group) => group.kind === kind);
  const columns: Column<GroupHit>[] = [
    ...groupColumns<GroupHit>(kind, false),
    measure("Found here", (group) => group.hits || null, "How many of the found articles it holds."),
    sizeColumn,
    growthColumn,
  ];
  return rows.length ? (
    <Card title={heading(kind)}>
      <Table name={heading(kind)} rows={rows} columns={columns} first={kind === "topic" ? 5 : 3} />
    </Card>
  ) : null;
}

function Results({ find, catalogue }: { find: (query: string) => Found; catalogue: Catalogue }) {
  const query = useParameter("q")[0].trim();
  const { groups, articles, people, organisations } = useMemo(() => find(query), [find, query]);
  const counts = Object.entries({ article: articles, person: people, organisation: organisations }).map(
    ([noun, some]) => some.length && counted(some.length, noun),
  );
  const isEmpty = !groups.length && !counts.some(Boolean);
  const outcome = isEmpty ? `Nothing matches “${query}”.` : counts.some(Boolean) && `Found ${joined(counts, ", ")}.`;
  return (
    <>
      <Heading title="Search" name={`Search for ${query}`}>
        <span role="status">{sentences(query && outcome, isEmpty && HELP, catalogueLimit(catalogue))}</span>
      </Heading>
      <div class="pair">
        <div class="stack">
          {people.length > 0 && (
            <Card title="People">
              <Table name="People" rows={people} columns={[...PEOPLE_COLUMNS, mainGroupColumn()]} first={3} />
            </Card>
          )}
          {organisations.length > 0 && (
            <Card title="Organisations">
              <Table
                name="Organisations"
                rows={organisations}
                columns={[...organisationColumns("Name"), { name: "Kind", value: (one) => one.role }]}
                first={3}
              />
            </Card>
          )}
          {(["topic", "community", "area"] as const).map((kind) => (
            <Groups key={kind} kind={kind} found={groups} />
          ))}
        </div>
        <div class="stack">{articles.length > 0 && <ArticlesCard articles={articles} />}</div>
      </div>
    </>
  );
}

export const searchPage = async () => <Results find={await loadFinder()} catalogue={await loadCatalogue()} />;
