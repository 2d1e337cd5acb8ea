// The first screen, and the list of all topics.

import { loadCatalogue, mostCitedFirst } from "../data/catalogue.ts";
import { about, corpusYears, hasKind, listed } from "../data/run.ts";
import type { DotRow } from "../data/types.ts";
import { href, useOption } from "../navigation/address.ts";
import { FieldMap, loadDots } from "../pictures/FieldMap.tsx";
import { ArticlesCard, partly } from "../ui/cards.tsx";
import { KIND_MEANINGS, listColumns, medianYearColumn } from "../ui/columns.tsx";
import { Card, Choice, Heading } from "../ui/parts.tsx";
import { Table } from "../ui/Table.tsx";
import { capital, counted, heading, joined, number, sentences, years } from "../wording.ts";
import { Communities } from "./communities.tsx";
import { Missing } from "./missing.tsx";

const corpus = joined(
  [
    counted(about.records, "record"),
    corpusYears.length && `of ${years(corpusYears[0].year, corpusYears.at(-1)?.year)}`,
  ],
  " ",
);

function Field({ dots }: { dots: DotRow[] }) {
  const [kind, setKind] = useOption("list", ["area", "topic"] as const);
  const unplaced = about.records - about.placed;
  const communities = about.funnel.find(({ step }) => step === "convergent")?.clusters;
  return (
    <>
      <Heading title={about.title}>
        {corpus}, sorted into {counted(about.kinds.area.count, "area")} and{" "}
        <a href={href("topics")}>{counted(about.kinds.topic.count, "topic")}</a>.{" "}
        {unplaced > 0 && `No topic fits ${number(unplaced)} of them. `}
        {communities ? (
          <>
            Within them lie <a href={href("communities")}>{counted(communities, "community")}</a>: tight groups of
            articles that cite each other.
          </>
        ) : (
          !hasKind("community") && "There are no communities, since those need references between the records."
        )}
      </Heading>
      <div class="explorer map-first">
        <FieldMap dots={dots} />
        <Card title={heading(kind)} caption={KIND_MEANINGS[kind]}>
          <div class="tools">
            <Choice label="List" options={["area", "topic"]} value={kind} set={setKind} text={heading} />
          </div>
          <Table name={heading(kind)} rows={listed(kind)} columns={listColumns(kind)} first={25} />
        </Card>
      </div>
    </>
  );
}

export async function overviewPage() {
  if (hasKind("topic")) return <Field dots={await loadDots()} />;
  if (hasKind("community")) return <Communities title={about.title} corpus={`${corpus}.`} />;
  return (
    <>
      <Heading title={about.title}>
        {corpus}. The run has neither topics nor communities; <a href={href("quality")}>data quality</a> shows what the
        input lacks.
      </Heading>
      <ArticlesCard articles={mostCitedFirst((await loadCatalogue()).articles)} all={about.articles} />
    </>
  );
}

function Topics() {
  const areas = new Map(listed("area").map((area) => [`${area.cluster}`, area.label]));
  const trends = ["emerging", "steady", "fading"].filter((trend) =>
    listed("topic").some((topic) => topic.growth === trend),
  );
  const [area, setArea] = useOption("area", ["all", ...areas.keys()]);
  const [trend, setTrend] = useOption("growth", ["all", ...trends]);
  const topics = listed("topic").filter(
    (topic) => ["all", `${topic.area}`].includes(area) && ["all", topic.growth].includes(trend),
  );
  return (
    <>
      <Heading title="Topics">
        {sentences(KIND_MEANINGS.topic, partly(listed("topic").length, about.kinds.topic.count, "topic"))}
      </Heading>
      <Card title={counted(topics.length, "topic")}>
        <div class="tools">
          <Choice
            label="Area"
            options={["all", ...areas.keys()]}
            value={area}
            set={setArea}
            text={(one) => areas.get(one) ?? "All"}
          />
          <Choice label="Growth" options={["all", ...trends]} value={trend} set={setTrend} text={capital} />
        </div>
        <Table name="Topics" rows={topics} columns={[...listColumns("topic"), medianYearColumn]} first={25} />
      </Card>
    </>
  );
}

export const topicsPage = () => (hasKind("topic") ? <Topics /> : <Missing title="This run has no topics" />);
