// The list of communities, beside a map of how they cite each other.

import { useMemo } from "preact/hooks";
import { about, hasKind, listed } from "../data/run.ts";
import type { Stage } from "../data/types.ts";
import { href, useOption } from "../navigation/address.ts";
import { CommunityMap } from "../pictures/Networks.tsx";
import { partly } from "../ui/cards.tsx";
import { KIND_MEANINGS, listColumns, medianYearColumn, QUALITY_COLUMNS, STAGE_MEANINGS } from "../ui/columns.tsx";
import { Card, Choice, Facts, Heading } from "../ui/parts.tsx";
import { Table } from "../ui/Table.tsx";
import { capital, counted, number, percent, sentences } from "../wording.ts";
import { Missing } from "./missing.tsx";

/** The stages that each choice lists. */
const CHOICES = {
  selected: ["selected"],
  convergent: ["selected", "convergent"],
  "in range": ["selected", "convergent", "in range"],
  "too large": ["too large"],
} satisfies Partial<Record<Stage, Stage[]>>;
type Chosen = keyof typeof CHOICES;

const reaching = (chosen: Chosen) =>
  listed("community").filter(({ stage }) => CHOICES[chosen].some((one) => one === stage));

function Funnel() {
  const [all, ...steps] = about.funnel;
  const meanings: Record<string, string> = {
    clusters: "Every group that the first method found, down to single articles.",
    "in range": `Those of ${about.sizes.map((size) => number(size)).join(" to ")} articles.`,
    convergent: about.twoMethods ? "Those that a second method found too." : "Those that passed the run's tests.",
    selected: "The most densely linked of these.",
  };
  const facts = steps.map(({ step, clusters, share }) => ({
    name: capital(step),
    value: number(clusters),
    meaning: `${meanings[step]} They hold ${percent(share)} of all ${counted(all.articles, "article")}.`,
  }));
  return <Facts facts={facts} />;
}

function List({ options }: { options: Chosen[] }) {
  const [stage, setStage] = useOption("stage", options, options.includes("convergent") ? "convergent" : options[0]);
  const communities = useMemo(() => reaching(stage), [stage]);
  const caption = sentences(
    STAGE_MEANINGS[stage],
    "The best come first.",
    partly(listed("community").length, about.kinds.community.count, "cluster"),
  );
  return (
    <div class="explorer">
      <Card title={counted(communities.length, "community")} caption={caption}>
        <div class="tools">
          <Choice label="Stage" options={options} value={stage} set={setStage} text={capital} />
        </div>
        <Table
          name="Communities"
          rows={communities}
          columns={[...listColumns("community"), medianYearColumn, ...QUALITY_COLUMNS]}
          first={15}
        />
      </Card>
      <CommunityMap communities={communities} />
    </div>
  );
}

export function Communities({ title, corpus }: { title: string; corpus?: string }) {
  const options = (Object.keys(CHOICES) as Chosen[]).filter((chosen) => reaching(chosen).length);
  return (
    <>
      <Heading title={title}>
        {sentences(corpus, KIND_MEANINGS.community)} The <a href={href("evidence")}>evidence</a> shows how they were
        found.
      </Heading>
      {about.advice && <p class="notice">{about.advice}</p>}
      <Funnel />
      {options.length > 0 && <List options={options} />}
    </>
  );
}

export const NoCommunities = () => (
  <Missing title="This run has no communities">Communities need references between the records.</Missing>
);

export const communitiesPage = () => (hasKind("community") ? <Communities title="Communities" /> : <NoCommunities />);
