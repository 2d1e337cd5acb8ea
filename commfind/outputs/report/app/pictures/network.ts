// Laying out a network.

import { max } from "d3-array";
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { shortened } from "../wording.ts";
import type { Link, Scene, Subject } from "./scene.ts";

export interface NetworkNode {
  subject: Subject;
  label: string;
  /** The dot's area grows with this, and the heaviest nodes are labelled first. */
  weight: number;
  colour: string;
}

const TICKS = 120;

export const linksOf = ([sources = [], targets, weights]: number[][]): Link[] =>
  sources.map((source, place) => ({ source, target: targets[place], weight: weights?.[place] ?? 1 }));

/** The layout starts from a fixed spiral, so a network looks the same every time. */
export function networkScene(nodes: NetworkNode[], links: Link[], isDirected: boolean): Scene {
  const heaviest = max(nodes, (node) => node.weight) || 1;
  const smallest = nodes.length > 150 ? 2.2 : 3.5;
  const dots = nodes.map(({ subject, weight, colour }) => ({
    x: Number.NaN,
    y: Number.NaN,
    radius: smallest * (1 + 2.6 * Math.sqrt(weight / heaviest)),
    colour,
    subject: () => subject,
  }));
  forceSimulation(dots)
    .force("links", forceLink(links.map(({ source, target }) => ({ source, target }))).distance(30))
    .force("apart", forceManyBody().strength(-70).theta(1.2))
    .force(
      "room",
      forceCollide<(typeof dots)[number]>((dot) => 1.5 * dot.radius),
    )
    .force("x", forceX().strength(0.06))
    .force("y", forceY().strength(0.11))
    .alphaDecay(1 - 0.005 ** (1 / TICKS))
    .stop()
    .tick(TICKS);
  const labels = nodes
    .map(({ label, subject, weight }, dot) => ({
      text: shortened(label, 34),
      subject,
      weight,
      dot,
      x: dots[dot].x,
      y: dots[dot].y,
    }))
    .sort((a, b) => b.weight - a.weight);
  return { dots, labels, links, isDirected, swell: 0.3 };
}
