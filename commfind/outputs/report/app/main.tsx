// Showing the page that the address names.

import { Fragment, render, type VNode } from "preact";
import { about } from "./data/run.ts";
import { KINDS, ROLES } from "./data/types.ts";
import { address } from "./navigation/address.ts";
import { enterPage, leavePage, rememberPlaces } from "./navigation/memory.ts";
import { articlePage } from "./pages/article.tsx";
import { authorPage, peoplePage } from "./pages/author.tsx";
import { evidencePage, methodsPage, qualityPage } from "./pages/background.tsx";
import { changesPage } from "./pages/changes.tsx";
import { communitiesPage } from "./pages/communities.tsx";
import { groupPage } from "./pages/group.tsx";
import { Missing } from "./pages/missing.tsx";
import { organisationPage, organisationsPage } from "./pages/organisation.tsx";
import { overviewPage, topicsPage } from "./pages/overview.tsx";
import { portfolioPage } from "./pages/portfolio.tsx";
import { searchPage } from "./pages/search.tsx";
import { Frame } from "./ui/Frame.tsx";
import { joined } from "./wording.ts";

/** A page unpacks its data before it shows, so that it appears whole and its scroll position can be restored. */
type Page = (id: string) => VNode | Promise<VNode>;

const PAGES = new Map<string, Page>([
  ["", overviewPage],
  ["topics", topicsPage],
  ["communities", communitiesPage],
  ["people", peoplePage],
  ["organisations", organisationsPage],
  ["author", authorPage],
  ["article", articlePage],
  ["search", searchPage],
  ["portfolio", portfolioPage],
  ["changes", changesPage],
  ["evidence", evidencePage],
  ["quality", qualityPage],
  ["methods", methodsPage],
  ...KINDS.map((kind): [string, Page] => [kind, (id) => groupPage(kind, id)]),
  ...ROLES.map((role): [string, Page] => [role, (name) => organisationPage(role, name)]),
]);

const root = document.getElementById("report") as HTMLElement;
let visits = 0;

async function show() {
  const visit = ++visits;
  const { section, id } = address();
  leavePage();
  root.ariaBusy = "true";
  const page = (await PAGES.get(section)?.(id)) ?? <Missing title="This report has no such page" />;
  if (visit !== visits) return;
  render(
    <Frame>
      <Fragment key={visit}>{page}</Fragment>
    </Frame>,
    root,
  );
  root.ariaBusy = "false";
  const heading = root.querySelector("h1");
  document.title = joined([heading?.textContent !== about.title && heading?.textContent, about.title]);
  const isTyping = section === "search" && document.activeElement?.id === "search";
  enterPage(isTyping || visit === 1 ? null : heading);
}

rememberPlaces();
addEventListener("hashchange", show);
await show();
