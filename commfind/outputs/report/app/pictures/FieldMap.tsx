// The map of the field: a dot for each record, with the names of areas that give way to those of topics.

import { group, least, sum } from "d3-array";
import { useMemo } from "preact/hooks";
import { loadCatalogue } from "../data/catalogue.ts";
import { once, part, rows } from "../data/parts.ts";
import { about, type Group, groupOf, listed } from "../data/run.ts";
import type { DotRow } from "../data/types.ts";
import { useOption } from "../navigation/address.ts";
import { articleHref, groupHref } from "../navigation/links.ts";
import { Choice } from "../ui/parts.tsx";
import { capital, counted, firstPhrase, joined, nameOf, number, sentences, shortened, titleOf } from "../wording.ts";
import { colourings } from "./colourings.ts";
import { areaColour, PALE } from "./palette.ts";
import { ScenePicture } from "./ScenePicture.tsx";
import type { Dot, Label, Point, Scene, Subject } from "./scene.ts";

/** From this zoom on, topics are named in place of areas. */
const TOPIC_ZOOM = 1.6;

export const loadDots = once(async () => {
  const { steps, rows: packed } = await part("dots");
  return rows(packed).map((dot) => Object.assign(dot, { x: dot.x / steps, y: -dot.y / steps }));
});

export const groupSubject = (one: Group): Subject => ({
  title: one.label,
  detail: joined([
    `${capital(one.kind)} ${one.cluster}`,
    counted(one.size, "article"),
    one.growth,
    ...one.leaders.map(nameOf),
  ]),
  href: groupHref(one),
});

async function dotSubject(dot: DotRow): Promise<Subject> {
  const topic = groupOf("topic", dot.topic) ?? groupOf("area", dot.area);
  const home = topic && `in ${topic.label}`;
  if (dot.article == null) {
    return {
      title: "A record whose title this report has no room for",
      detail: joined([dot.year, home]),
      href: topic && groupHref(topic),
    };
  }
  const article = (await loadCatalogue()).articles[dot.article];
  const byline = article.byline.slice(0, 3).map(nameOf);
  return { title: titleOf(article), detail: joined([...byline, article.year, home]), href: articleHref(article) };
}

const centreOf = (topic: Group): Point => ({ x: topic.x ?? 0, y: -(topic.y ?? 0) });

function label(one: Group, point: Point, zooms?: [number, number]): Label {
  return {
    ...point,
    text: shortened(firstPhrase(one.label), 32),
    subject: groupSubject(one),
    zooms,
    isBold: one.kind === "area",
  };
}

/** An area's name stands on its topic that is nearest its middle, since the middle itself may lie in another area. */
function areaLabels(): Label[] {
  const topicsOf = group(listed("topic"), (topic) => topic.area);
  return listed("area").flatMap((area) => {
    const topics = topicsOf.get(area.cluster) ?? [];
    const mean = (axis: "x" | "y") =>
      sum(topics, (topic) => topic.size * centreOf(topic)[axis]) / sum(topics, (topic) => topic.size);
    const [x, y] = [mean("x"), mean("y")];
    const nearest = least(topics.map(centreOf), (point) => Math.hypot(point.x - x, point.y - y));
    return nearest ? label(area, nearest, [0, TOPIC_ZOOM]) : [];
  });
}

function dotsOf(records: DotRow[], colourOf: (dot: DotRow) => string, crowd = records.length): Dot[] {
  const radius = Math.min(3.5, Math.max(0.6, 130 / Math.sqrt(crowd)));
  const dots = records.map((dot) => ({
    x: dot.x,
    y: dot.y,
    radius,
    colour: colourOf(dot),
    subject: () => dotSubject(dot),
  }));
  return [...dots.filter((dot) => dot.colour === PALE), ...dots.filter((dot) => dot.colour !== PALE)];
}

const whatDotsAre = (dots: DotRow[]) =>
  dots.length < about.placed
    ? `The dots are a random sample of ${number(dots.length)} of the ${counted(about.placed, "record")}, and related ones lie close together.`
    : "Each dot is a record, and related ones lie close together.";

export function FieldMap({ dots }: { dots: DotRow[] }) {
  const ways = useMemo(() => colourings(dots), [dots]);
  const [way, setWay] = useOption("colour", Object.keys(ways));
  const { caption, legend, scene } = useMemo(() => {
    const colouring = ways[way](dots);
    const scene = (): Scene => ({
      dots: dotsOf(dots, colouring.colourOf),
      labels: [
        ...areaLabels(),
        ...listed("topic").map((topic) => label(topic, centreOf(topic), [TOPIC_ZOOM, Infinity])),
      ],
      links: [],
      swell: 0.55,
    });
    return { ...colouring, scene };
  }, [dots, ways, way]);
  return (
    <ScenePicture
      title="Map of the field"
      caption={sentences(whatDotsAre(dots), caption, "Zoom in for topics.")}
      legend={legend}
      hidesLegend={way === "area"}
      tools={<Choice label="Colour by" options={Object.keys(ways)} value={way} set={setWay} text={capital} />}
      scene={scene}
      takesWheel
    />
  );
}

/** The surroundings of an area or a topic on that map. */
export function Surroundings({ dots, one }: { dots: DotRow[]; one: Group }) {
  const area = one.area ?? one.cluster;
  const scene = useMemo(
    () => (): Scene => {
      const isInside = (dot: DotRow) => (one.kind === "area" ? dot.area : dot.topic) === one.cluster;
      const isNear = (topic: Group) => Number(topic.area === area) + Number(topic === one);
      const topics = listed("topic").sort((a, b) => isNear(b) - isNear(a));
      const frame = dots.filter((dot) => dot.area === area);
      return {
        dots: dotsOf(dots, (dot) => (isInside(dot) ? areaColour(area) : PALE), 2 * frame.length),
        labels: topics.map((topic) => ({
          ...label(topic, centreOf(topic), [isNear(topic) ? 0 : TOPIC_ZOOM, Infinity]),
          isBold: topic === one,
        })),
        links: [],
        frame: frame.length > 1 ? frame : undefined,
        swell: 0.55,
      };
    },
    [dots, one, area],
  );
  const legend: [string, string][] = [
    [`this ${one.kind}`, areaColour(area)],
    ["the rest of the field", PALE],
  ];
  return (
    <ScenePicture
      title="On the map"
      caption={`${whatDotsAre(dots)} The names are topics.`}
      legend={legend}
      scene={scene}
    />
  );
}
