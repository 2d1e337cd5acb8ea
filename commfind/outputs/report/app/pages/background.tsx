// The pages behind the results: the evidence, the quality of the data, and the methods.

import { useRef, useState } from "preact/hooks";
import { part } from "../data/parts.ts";
import { about, hasKind } from "../data/run.ts";
import type { Exhibit } from "../data/types.ts";
import { Picture } from "../pictures/Picture.tsx";
import { Card, Disclosure, Heading } from "../ui/parts.tsx";
import { GridTable } from "../ui/Table.tsx";
import { NoCommunities } from "./communities.tsx";

function ExhibitCard({ exhibit: { name, title, caption, svg, grid } }: { exhibit: Exhibit }) {
  const table = grid && <GridTable name={title} grid={grid} />;
  if (!svg)
    return (
      <Card title={title} caption={caption}>
        {table}
      </Card>
    );
  return (
    <Picture
      title={title}
      caption={caption}
      after={
        table && (
          <Disclosure name={name} summary="As a table">
            {table}
          </Disclosure>
        )
      }
    >
      <img src={`data:image/svg+xml;base64,${svg}`} alt={`${title}. ${caption}`} width={520} height={310} />
    </Picture>
  );
}

export async function evidencePage() {
  if (!hasKind("community")) return <NoCommunities />;
  const exhibits = await part("evidence");
  const cards = (some: Exhibit[]) => some.map((exhibit) => <ExhibitCard key={exhibit.name} exhibit={exhibit} />);
  return (
    <>
      <Heading title="The evidence">
        How the communities were found, in the tables and figures of Chandrasekharan et al. (2021) and under their
        numbers there. MCL, Leiden and Graclus are methods that cut a network of citations into clusters. Each exhibit
        is also a file in the folder <code>paper</code>, beside this report.
      </Heading>
      <div class="exhibits">{cards(exhibits.filter(({ svg }) => svg))}</div>
      <div class="exhibits tables">{cards(exhibits.filter(({ svg }) => !svg))}</div>
    </>
  );
}

export async function qualityPage() {
  const { lines, notes, tables } = await part("quality");
  return (
    <div class="prose">
      <Heading title="Data quality">What went in, and what was left out, unmatched or missing.</Heading>
      {[about.synthetic, ...notes].map(
        (note) =>
          note && (
            <p key={note} class="notice">
              {note}
            </p>
          ),
      )}
      {lines.length > 0 && (
        <Card title="How the input was read">
          {lines.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </Card>
      )}
      {tables.map(({ title, grid }) => (
        <Card key={title} title={title}>
          <GridTable name={title} grid={grid} />
        </Card>
      ))}
    </div>
  );
}

/** Where the browser refuses the clipboard, the text is selected for the user to copy. */
function Copyable({ paragraphs }: { paragraphs: string[] }) {
  const holder = useRef<HTMLDivElement>(null);
  const [outcome, setOutcome] = useState("");
  async function copy() {
    try {
      await navigator.clipboard.writeText(paragraphs.join("\n\n"));
      setOutcome("Copied.");
    } catch {
      getSelection()?.selectAllChildren(holder.current as HTMLElement);
      setOutcome("The text is selected. Press Ctrl+C or ⌘C to copy it.");
    }
  }
  return (
    <>
      <div class="copyable" ref={holder}>
        {paragraphs.map((text) => (
          <p key={text}>{text}</p>
        ))}
      </div>
      <div class="tools">
        <button type="button" onClick={copy}>
          Copy
        </button>
        <span role="status">{outcome}</span>
      </div>
    </>
  );
}

export async function methodsPage() {
  const { paragraphs, works, settings } = await part("methods");
  return (
    <div class="prose">
      <Heading title="Methods">Text to adapt for a manuscript, with this run's settings and figures.</Heading>
      <Card title="What was done">
        <Copyable paragraphs={paragraphs} />
      </Card>
      {works.length > 0 && (
        <Card title="Works to cite">
          {works.map(({ text, doi }) => (
            <p key={doi}>
              {text}{" "}
              <a href={`https://doi.org/${doi}`} rel="noreferrer">
                doi:{doi}
              </a>
            </p>
          ))}
        </Card>
      )}
      <Card title="Settings and library versions">
        <GridTable name="Settings" grid={settings} />
      </Card>
    </div>
  );
}
