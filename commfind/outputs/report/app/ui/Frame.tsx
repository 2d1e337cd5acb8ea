// What surrounds every page: the sections, the search box and the footer.

import type { ComponentChildren } from "preact";
import { hasPart } from "../data/parts.ts";
import { about, hasKind } from "../data/run.ts";
import { address, href, useParameter } from "../navigation/address.ts";
import { go } from "../navigation/memory.ts";
import { loadFinder } from "../search/finder.ts";
import { sentences } from "../wording.ts";

/** Each section's address, its name, whether the run has it, and the other addresses that belong to it. */
const SECTIONS: [string, string, boolean, ...string[]][] = [
  ["", "Overview", true, "area"],
  ["topics", "Topics", hasKind("topic"), "topic"],
  ["communities", "Communities", hasKind("topic") && hasKind("community"), "community"],
  ["people", "People", about.people > 0, "author"],
  [
    "organisations",
    "Organisations",
    Object.keys(about.roles).length > 0,
    "institution",
    "country",
    "funder",
    "journal",
  ],
  ["portfolio", "Portfolio", hasPart("portfolio")],
  ["changes", "Changes", hasPart("changes")],
  ["evidence", "Evidence", hasKind("community")],
  ["quality", "Data quality", true],
  ["methods", "Methods", true],
];

function SearchBox() {
  const [query, setQuery] = useParameter("q");
  const search = (text: string) =>
    address().section === "search" ? setQuery(text) : go(href("search", undefined, { q: text }));
  return (
    <search>
      <input
        id="search"
        type="search"
        aria-label="Search"
        placeholder="Search subjects, titles, people…"
        autocomplete="off"
        value={query}
        onFocus={loadFinder}
        onInput={(event) => search(event.currentTarget.value)}
      />
    </search>
  );
}

export function Frame({ children }: { children: ComponentChildren }) {
  const { section } = address();
  const links = SECTIONS.filter(([, , isThere]) => isThere).map(([path, name, , ...others]) => (
    <a key={path} href={href(path)} aria-current={[path, ...others].includes(section) ? "page" : undefined}>
      {name}
    </a>
  ));
  return (
    <>
      <header class="masthead">
        <a class="brand" href={href("")}>
          commfind
        </a>
        {about.synthetic && <span class="badge synthetic">Synthetic demo data</span>}
        <SearchBox />
        <nav aria-label="Sections">{links}</nav>
      </header>
      <main>{children}</main>
      <footer>
        {sentences(
          `${about.title}: made by commfind ${about.version} from a run of ${about.finished}.`,
          about.synthetic,
        )}
      </footer>
    </>
  );
}
