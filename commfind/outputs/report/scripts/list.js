// The list of communities: filtering, sorting and showing it.

const ROWS_AT_ONCE = matchMedia("(max-width: 1100px)").matches ? 12 : 50;
const AUTHOR_CHIPS = 8;
const view = {
  stage: communities.some((community) => reaches(community, "convergent")) ? "convergent" : "in range",
  sort: "rank",
  rising: true,
  rows: ROWS_AT_ONCE,
  found: null,
};

const inStage = (stage) => communities.filter((community) => reaches(community, stage));
const matching = (stage) => inStage(stage).filter((community) => !view.found || view.found.communities.has(community));
const redrawMap = () => byId("map")?.offsetWidth && drawMap(inStage(view.stage), matching(view.stage));

function change(changes) {
  Object.assign(view, { rows: ROWS_AT_ONCE }, changes);
  showList();
  if ("stage" in changes || "found" in changes) setTimeout(redrawMap);
}

function sortBy(key) {
  change({ sort: key, rising: key === view.sort ? !view.rising : ["rank", "label"].includes(key) });
}

/** Undefined values come last in both directions. */
function inOrder(a, b) {
  const [first, second] = [a[view.sort], b[view.sort]];
  if (first == null || second == null) return (first == null) - (second == null);
  return (view.rising ? 1 : -1) * (view.sort === "label" ? first.localeCompare(second) : first - second);
}

function listRow(community) {
  const hits = view.found?.communities.get(community)?.slice(0, 3) ?? [];
  const others = community.leaders.filter((leader) => !hits.some((hit) => hit.author_id === leader.author_id));
  const people = [...hits.map((hit) => authorLink(hit, "hit")), ...others.map((other) => authorLink(other))];
  const href = communityHref(community.cluster);
  const open = (event) => event.target.closest("a") || !getSelection().isCollapsed || (location.hash = href);
  return h(
    "tr",
    { onclick: open },
    h(
      "td",
      { class: "topic" },
      h("a", { href }, shortened(community.label, 160)),
      community.stage !== "convergent" && badge(community.stage),
      h("span", { class: "people" }, joined(people.slice(0, 3), " · ")),
    ),
    MEASURES.map((measure) => h("td", { class: "number", "data-name": measure.name }, measure.text(community))),
  );
}

function showList() {
  const listed = matching(view.stage).sort(inOrder);
  fill(byId("list").tBodies[0], listed.slice(0, view.rows).map(listRow));
  for (const heading of byId("list").tHead.rows[0].cells) {
    heading.ariaSort = heading.dataset.key === view.sort ? (view.rising ? "ascending" : "descending") : null;
  }
  for (const button of byId("stages").children) button.ariaPressed = `${button.dataset.stage === view.stage}`;
  byId("sort").value = view.sort;

  const beyond = matching("in range").length - listed.length;
  const total = counted(listed.length, "community", "communities");
  fill(
    byId("list-status"),
    h(
      "span",
      {},
      listed.length > view.rows ? `${number(view.rows)} of ${total}` : listed.length ? total : "No community matches.",
    ),
    listed.length > view.rows && action("Show more", () => change({ rows: view.rows + 4 * ROWS_AT_ONCE })),
    beyond > 0 &&
      (view.found || !listed.length) &&
      action(`${number(beyond)} more in range`, () => change({ stage: "in range" })),
  );

  const authors = view.found?.authors ?? [];
  const rest = authors.length > AUTHOR_CHIPS && `and ${number(authors.length - AUTHOR_CHIPS)} more`;
  const chips = authors.slice(0, AUTHOR_CHIPS).map((author) => authorLink(author, "chip"));
  fill(byId("found-authors"), "Authors:", chips, rest).hidden = !authors.length;
}

function setUpList() {
  const columns = [{ key: "label", name: "Community" }, ...MEASURES];
  const heading = ({ key, name, meaning }) =>
    h(
      "th",
      { class: meaning && "number", "data-key": key },
      h("button", { type: "button", title: meaning, onclick: () => sortBy(key) }, name),
    );
  fill(byId("list").tHead, h("tr", {}, columns.map(heading)));
  const options = columns.map(({ key, name }) => h("option", { value: key }, `By ${key === "label" ? "label" : name}`));
  fill(byId("sort"), h("option", { value: "rank" }, "Best first"), options).onchange = (event) =>
    sortBy(event.target.value);
  fill(
    byId("glossary"),
    MEASURES.map(({ name, meaning }) => h("div", {}, h("dt", {}, name), h("dd", {}, meaning))),
  );
  for (const button of byId("stages").children) button.onclick = () => change({ stage: button.dataset.stage });

  const box = byId("search");
  let typing;
  box.onfocus = loadAuthors;
  box.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(async () => {
      const query = box.value,
        found = await search(query);
      if (query === box.value) change({ found });
    }, 90);
  };
  showList();
  whenSeen(byId("map"), redrawMap);
}
