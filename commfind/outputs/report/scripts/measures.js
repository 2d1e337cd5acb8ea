// What is said of each community, and what each measure means. Measures that the run lacks are left out.

const yearsOf = ({ first_year: first, last_year: last }) =>
  first == null ? "–" : first === last ? `${first}` : `${first}–${last}`;

const MEASURES = [
  { key: "size", name: "Size", meaning: "Articles in the community." },
  { key: "median_year", name: "Years", text: yearsOf, meaning: "Oldest to newest article." },
  { key: "ienr", name: "IENR", digits: 1, meaning: "Citation links inside it, per article. Higher is denser." },
  {
    key: "conductance",
    name: "Conductance",
    digits: 2,
    meaning: "Share of its links that lead outside. Low is a niche.",
  },
  { key: "coherence", name: "Coherence", digits: 3, meaning: "Shared vocabulary beyond chance, which gives 0." },
  { key: "jaccard", name: "Jaccard", digits: 2, meaning: "Overlap with the second method's cluster; 1 is identical." },
  { key: "stability", name: "Stability", digits: 2, meaning: "Share of reruns in which it is convergent." },
  { key: "tier1", name: "Tier 1", meaning: "Authors of its most cited articles." },
]
  .filter(({ key }) => communities.some((community) => community[key] != null))
  .map((measure) => ({ text: (community) => number(community[measure.key], measure.digits), ...measure }));

const STAGES = ["selected", "convergent", "in range"];
const stageColour = { selected: colour("amber"), convergent: colour("teal"), "in range": colour("grey") };
const reaches = (community, stage) => STAGES.slice(0, STAGES.indexOf(stage) + 1).includes(community.stage);

/** A card of [name, value, meaning] facts. */
function facts(items) {
  const fact = ([name, value, meaning]) => h("div", {}, h("dt", {}, name), h("dd", {}, h("b", {}, value), meaning));
  return h("dl", { class: "facts card" }, items.map(fact));
}
