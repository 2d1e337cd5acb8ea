// The four networks of a community, after the paper's Figure 6, and the network of the communities themselves.

import { useMemo } from "preact/hooks";
import type { Catalogue } from "../data/catalogue.ts";
import { rows } from "../data/parts.ts";
import { about, communityLinks, type Group } from "../data/run.ts";
import type { ArticleNode, AuthorNode, Maybe, NetworkView, PagePart, Team } from "../data/types.ts";
import { articleHref, personHref, webLinks } from "../navigation/links.ts";
import { Disclosure } from "../ui/parts.tsx";
import { slug } from "../ui/saving.ts";
import { type Column, measure, Table } from "../ui/Table.tsx";
import { counted, firstPhrase, joined, nameOf, number, sentences, shortened, tierName, titleOf } from "../wording.ts";
import { groupSubject } from "./FieldMap.tsx";
import { linksOf, type NetworkNode, networkScene } from "./network.ts";
import { AMBER, CATEGORIES, GREY, TEAL, VIOLET } from "./palette.ts";
import { ScenePicture } from "./ScenePicture.tsx";
import type { Legend, Link } from "./scene.ts";

interface Network {
  title: string;
  caption: string;
  legend: Legend;
  nodes: NetworkNode[];
  links: Link[];
  /** The headings of a link's two ends and of its weight, for the table that stands in for the picture. */
  headings: [string, string, string?];
  isDirected: boolean;
}

const TIERS: Legend = [
  ["Tier 1: most cited", AMBER],
  ["Tier 2: cited", TEAL],
  ["Tier 3: not cited here", GREY],
];
const tierColour = (tier: Maybe<number>) => TIERS[(tier ?? 3) - 1][1];
const COLOURED_GROUPS = 5;

function NetworkPicture({ network }: { network: Network }) {
  const { title, caption, legend, nodes, links, headings, isDirected } = network;
  const scene = useMemo(() => () => networkScene(nodes, links, isDirected), [nodes, links, isDirected]);
  const end = (name: string, side: "source" | "target"): Column<Link> => ({
    name,
    value: (link) => nodes[link[side]].subject.title,
    show: (link) => <a href={nodes[link[side]].subject.href}>{nodes[link[side]].subject.title}</a>,
  });
  const columns = [end(headings[0], "source"), end(headings[1], "target")];
  if (headings[2]) columns.push(measure(headings[2], (link) => link.weight));
  const table = (
    <Disclosure name={slug(title)} summary={`As a table of ${counted(links.length, "link")}`}>
      <Table name={title} rows={links.toSorted((a, b) => b.weight - a.weight)} columns={columns} />
    </Disclosure>
  );
  return <ScenePicture title={title} caption={caption} legend={legend} scene={scene} after={table} />;
}

/** Says what a view leaves out, if anything. */
function leftOut({ nodes, allNodes, edges: [drawn], allEdges }: NetworkView, noun: string): string {
  const parts = [
    nodes < allNodes && `the first ${number(nodes)} of ${counted(allNodes, noun)}`,
    drawn.length < allEdges && `${number(drawn.length)} of ${counted(allEdges, "link")}`,
  ];
  return parts.some(Boolean) ? `It shows ${joined(parts, ", and ")}.` : "";
}

function articleNode(node: ArticleNode, colour: string, { articles }: Catalogue): NetworkNode {
  const held = node.place == null ? undefined : articles[node.place];
  const work = held ?? node;
  const cited = `${counted(node.citations ?? 0, "citation")} in its community`;
  const detail = joined([...(held?.byline.slice(0, 3).map(nameOf) ?? []), work.year, cited]);
  const subject = { title: titleOf(work), detail, href: held ? articleHref(held) : webLinks(work)[0]?.url };
  return { subject, label: titleOf(work), weight: node.citations ?? 0, colour };
}

function authorNode(node: AuthorNode, weight: number, colour: string, { people }: Catalogue): NetworkNode {
  const held = node.place == null ? undefined : people[node.place];
  const detail = joined([
    tierName(node.tier),
    counted(node.articles, "article"),
    `${counted(node.citations ?? 0, "citation")} here`,
  ]);
  const title = nameOf(held ?? node);
  return { subject: { title, detail, href: held && personHref(held) }, label: title, weight, colour };
}

interface CommunityProps {
  page: PagePart;
  catalogue: Catalogue;
  team?: Team;
  neighbourLabel?: string;
}

function articleNetworks({ page, catalogue, neighbourLabel = "" }: CommunityProps): Network[] {
  const { citations, neighbour } = page;
  const [articles, links] = [rows(page.articles), linksOf(citations.edges)];
  const inside: Network = {
    title: "Citations inside it",
    caption: sentences(
      "Each dot is an article, larger the more it is cited here. Arrows point to the cited one.",
      leftOut(citations, "article"),
    ),
    legend: TIERS,
    nodes: articles.map((node) => articleNode(node, tierColour(node.tier), catalogue)),
    links,
    headings: ["Citing article", "Cited article"],
    isDirected: true,
  };
  if (!neighbour) return [inside];
  const theirs = rows(neighbour.articles).map((node) => articleNode(node, VIOLET, catalogue));
  const together: Network = {
    ...inside,
    title: "With its closest neighbour",
    caption: sentences(
      `It shares ${counted(neighbour.citations, "citation")} with “${shortened(neighbourLabel, 90)}”. Arrows point to the cited article.`,
      theirs.length < neighbour.size &&
        `It shows the closest ${number(theirs.length)} of the neighbour's ${number(neighbour.size)} articles.`,
    ),
    legend: [
      ["this community", TEAL],
      ["its neighbour", VIOLET],
    ],
    nodes: [...inside.nodes.map((node) => ({ ...node, colour: TEAL })), ...theirs],
    links: [...links, ...linksOf(neighbour.edges)],
  };
  return [inside, together];
}

function authorNetworks({ page, catalogue, team }: CommunityProps): Network[] {
  if (!team) return [];
  const [authors, { authorCitations, coauthorships }] = [rows(page.authors), page];
  const circles = CATEGORIES.slice(0, Math.min(COLOURED_GROUPS, team.coauthor_groups));
  const circleLegend: Legend = circles.map((colour, place) => [
    place ? `circle ${place + 1}` : "the largest circle",
    colour,
  ]);
  return [
    {
      title: "Who cites whom",
      caption: sentences(
        "Each dot is an author, larger the more they are cited here. Arrows point to the cited one.",
        leftOut(authorCitations, "author"),
      ),
      legend: TIERS,
      nodes: authors
        .slice(0, authorCitations.nodes)
        .map((node) => authorNode(node, node.citations ?? 0, tierColour(node.tier), catalogue)),
      links: linksOf(authorCitations.edges),
      headings: ["Citing author", "Cited author", "Citations"],
      isDirected: true,
    },
    {
      title: "Who writes with whom",
      caption: sentences(
        "Each dot is an author, larger the more they wrote here.",
        `Joint articles connect them in ${counted(team.coauthor_groups, "circle")}, and the largest has ${counted(team.largest_group, "author")}.`,
        leftOut(coauthorships, "author"),
      ),
      legend: team.coauthor_groups > circles.length ? [...circleLegend, ["smaller circles", GREY]] : circleLegend,
      nodes: authors.map((node) =>
        authorNode(node, node.articles - 1, circles[node.coauthor_group - 1] ?? GREY, catalogue),
      ),
      links: linksOf(coauthorships.edges),
      headings: ["Author", "Co-author", "Joint articles"],
      isDirected: false,
    },
  ];
}

export function CommunityNetworks(props: CommunityProps) {
  const networks = [...articleNetworks(props), ...authorNetworks(props)];
  return (
    <div class="pair">
      {networks.map((network) => (
        <NetworkPicture key={network.title} network={network} />
      ))}
    </div>
  );
}

export function CommunityMap({ communities }: { communities: Group[] }) {
  const network = useMemo((): Network => {
    const shown = communities.slice(0, about.mapCommunities);
    const places = new Map(shown.map((community, place) => [community.cluster, place]));
    const colours = new Map([
      ["selected", AMBER],
      ["convergent", TEAL],
      ["in range", GREY],
      ["too large", VIOLET],
    ]);
    return {
      title: "How they cite each other",
      caption: sentences(
        "Each dot is a community, larger the more articles it has. Lines are their strongest links by citation.",
        shown.length < communities.length &&
          `It shows the best ${number(shown.length)} of ${number(communities.length)}.`,
      ),
      legend: [...colours].filter(([stage]) => shown.some((community) => community.stage === stage)),
      nodes: shown.map((one) => ({
        subject: groupSubject(one),
        label: firstPhrase(one.label),
        weight: one.size,
        colour: colours.get(one.stage ?? "") ?? GREY,
      })),
      links: communityLinks.flatMap(({ cluster, other, citations }) => {
        const [source, target] = [places.get(cluster), places.get(other)];
        return source === undefined || target === undefined ? [] : { source, target, weight: citations };
      }),
      headings: ["Community", "Other community", "Citations"],
      isDirected: false,
    };
  }, [communities]);
  return <NetworkPicture network={network} />;
}
