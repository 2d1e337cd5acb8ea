// What has changed since an earlier run.

import { rollup } from "d3-array";
import { loadCatalogue } from "../data/catalogue.ts";
import { hasPart, part, rows } from "../data/parts.ts";
import { type Change, type ChangesPart, KINDS, type Kind, type LeaderChange } from "../data/types.ts";
import { href, useOption } from "../navigation/address.ts";
import { KIND_MEANINGS, TIER_MEANING } from "../ui/columns.tsx";
import { PersonLink } from "../ui/names.tsx";
import { Badge, Card, Choice, Heading } from "../ui/parts.tsx";
import { type Column, downloaded, measure, Table } from "../ui/Table.tsx";
import { capital, heading, nameOf, number, sentences } from "../wording.ts";
import { Missing } from "./missing.tsx";

const linkTo = (one?: Change) => (one?.new == null ? "–" : <a href={href(one.kind, one.new)}>{one.new_label}</a>);

function Groups({ kind, changes, notable }: { kind: Kind; changes: Change[]; notable: number }) {
  const counts = rollup(
    changes,
    (some) => some.length,
    (one) => one.change,
  );
  const options = ["all", ...counts.keys()];
  const [which, setWhich] = useOption("change", options);
  const meaning = `A group has grown or shrunk if its share of the corpus moved by a factor of ${notable}. A split or a merger has a row for each part.`;
  const columns: Column<Change>[] = [
    downloaded("New number", (one) => one.new),
    { name: "Now", value: (one) => one.new_label, show: linkTo },
    downloaded("Old number", (one) => one.old),
    { name: "Before", value: (one) => one.old_label },
    { name: "Change", value: (one) => one.change, show: (one) => <Badge text={one.change} />, meaning },
    measure("Articles before", (one) => one.old_size),
    measure("Articles now", (one) => one.new_size),
    measure("In both", (one) => one.shared),
  ];
  const text = (one: string) => `${capital(one)} (${number(counts.get(one) ?? changes.length)})`;
  return (
    <Card title={heading(kind)} caption={KIND_MEANINGS[kind]}>
      <div class="tools">
        <Choice label="Change" options={options} value={which} set={setWhich} text={text} />
      </div>
      <Table
        name={heading(kind)}
        rows={changes.filter((one) => ["all", one.change].includes(which))}
        columns={columns}
        first={20}
      />
    </Card>
  );
}

function Leaders({ leaders, changes, known }: { leaders: LeaderChange[]; changes: Change[]; known: Set<string> }) {
  const [byOld, byNew] = (["old", "new"] as const).map(
    (side) => new Map(changes.toReversed().map((one) => [one[side], one])),
  );
  const groupOf = (one: LeaderChange) => (one.change === "left" ? byOld : byNew).get(one.cluster);
  const columns: Column<LeaderChange>[] = [
    {
      name: "Author",
      value: nameOf,
      show: (one) => (known.has(one.author_id) ? <PersonLink person={one} /> : nameOf(one)),
    },
    { name: "Change", value: (one) => one.change, show: (one) => <Badge text={one.change} /> },
    { name: "In", value: (one) => groupOf(one)?.new_label, show: (one) => linkTo(groupOf(one)) },
  ];
  return (
    <Card title="Who entered or left Tier 1" caption={TIER_MEANING}>
      <Table name="Leaders" rows={leaders} columns={columns} />
    </Card>
  );
}

function Changes({ found, known }: { found: ChangesPart; known: Set<string> }) {
  const options = KINDS.filter((kind) => found.groups.kind?.includes(kind));
  const [kind, setKind] = useOption("list", options, options.includes("topic") ? "topic" : options[0]);
  const changes = rows(found.groups).filter((one) => one.kind === kind);
  const leaders = rows(found.leaders).filter((one) => one.kind === kind);
  return (
    <>
      <Heading title="What changed" name="Changes">
        {sentences(
          ...found.notes,
          !found.isWhole && "The longest lists are cut short here; “commfind compare” writes them whole.",
        )}
      </Heading>
      <div class="tools">
        <Choice label="List" options={options} value={kind} set={setKind} text={heading} />
      </div>
      <div class="stack">
        {kind && <Groups kind={kind} changes={changes} notable={found.notable} />}
        {leaders.length > 0 && <Leaders leaders={leaders} changes={changes} known={known} />}
      </div>
    </>
  );
}

export async function changesPage() {
  if (!hasPart("changes"))
    return (
      <Missing title="This run has not been compared">
        Compare it with an earlier one by <code>commfind compare OLD NEW</code>.
      </Missing>
    );
  const [found, { people }] = await Promise.all([part("changes"), loadCatalogue()]);
  return <Changes found={found} known={new Set(people.map((person) => person.author_id))} />;
}
