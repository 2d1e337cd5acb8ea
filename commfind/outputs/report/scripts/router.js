// Showing the view that the address names, so that every page has a link and the Back button works.

const PAGES = new Map([
  ["community", communityPage],
  ["author", authorPage],
]);
const SECTIONS = ["evidence", "quality", "methods"];
let listScroll = 0;

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

async function route() {
  const address = location.hash;
  const [, kind, name = ""] = address.split("/");
  const content = await PAGES.get(kind)?.(decoded(name));
  if (address !== location.hash) return;

  if (!byId("view-communities").hidden) listScroll = scrollY;
  hideTooltip();
  byId("view-detail").querySelectorAll(".chart").forEach(discardChart);
  fill(byId("view-detail"), content);
  const section = SECTIONS.includes(kind) ? kind : "communities";
  const shown = byId(`view-${content ? "detail" : section}`);
  for (const other of document.querySelectorAll("main > section")) other.hidden = other !== shown;
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.dataset.section === section ? "page" : null;
  document.title = `${shown.querySelector("h1").textContent.trim().replace(/\s+/g, " ")} · commfind`;
  const atList = shown.id === "view-communities";
  scrollTo(0, atList ? listScroll : 0);
  if (atList && mapped.key !== null) redrawMap();
}

history.scrollRestoration = "manual";
addEventListener("hashchange", route);
addEventListener("scroll", hideTooltip, { passive: true });
await route();
if (byId("list")) setUpList();
