// Drawing a scene on a canvas.

import { group, max } from "d3-array";
import { AMBER, FONT, INK, MUTED, TEAL } from "./palette.ts";
import type { Dot, Label, Link, Point, Scene } from "./scene.ts";

/** How the scene lies on the canvas. */
export interface Camera {
  width: number;
  height: number;
  zoom: number;
  toScreen: (point: Point) => Point;
}

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The dot or label that is pointed at, or that the keyboard has reached. */
export interface Highlight {
  dot?: number;
  label?: Label;
}

type Pen = CanvasRenderingContext2D;

const MOST_LABELS = 70;
const LABEL_HEIGHT = 16;
/** Below this radius a square looks the same as a circle, and is much quicker to draw. */
const SMALLEST_CIRCLE = 1.3;

export const contains = (box: Box, { x, y }: Point, margin = 0) =>
  x >= box.left - margin &&
  x <= box.left + box.width + margin &&
  y >= box.top - margin &&
  y <= box.top + box.height + margin;
const overlaps = (a: Box, b: Box) =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

export class Painter {
  private readonly byColour: Map<string, Dot[]>;
  private readonly byWidth: Map<number, Link[]>;

  constructor(
    private readonly pen: Pen,
    private readonly scene: Scene,
  ) {
    const heaviest = max(scene.links, (link) => link.weight) ?? 1;
    this.byColour = group(scene.dots, (dot) => dot.colour);
    this.byWidth = group(scene.links, (link) =>
      heaviest > 1 ? Math.round(6 * Math.sqrt(link.weight / heaviest)) / 2 + 0.5 : 0.8,
    );
  }

  radius(dot: Dot, camera: Camera): number {
    return dot.radius * camera.zoom ** this.scene.swell;
  }

  /** Draw everything, and return the labels that found room. */
  paint(camera: Camera, highlight: Highlight): Map<Label, Box> {
    const { pen, scene } = this;
    pen.clearRect(0, 0, camera.width, camera.height);
    pen.globalAlpha =
      highlight.dot === undefined
        ? Math.min(0.5, 0.1 + (8 * Math.sqrt(camera.zoom)) / Math.sqrt(scene.links.length + 400))
        : 0.1;
    for (const [width, links] of this.byWidth) this.links(links, MUTED, width, camera);
    pen.globalAlpha = 1;
    this.links(
      scene.links.filter((link) => link.source === highlight.dot),
      TEAL,
      1.4,
      camera,
    );
    this.links(
      scene.links.filter((link) => link.target === highlight.dot),
      scene.isDirected ? AMBER : TEAL,
      1.4,
      camera,
    );
    for (const [colour, dots] of this.byColour) this.dots(dots, colour, camera);
    if (highlight.dot !== undefined) this.ring(scene.dots[highlight.dot], camera);
    return this.labels(camera, highlight.label);
  }

  private links(links: Link[], colour: string, width: number, camera: Camera) {
    const { pen, scene } = this;
    const heads = new Path2D();
    pen.beginPath();
    for (const { source, target } of links) {
      const [from, to] = [camera.toScreen(scene.dots[source]), camera.toScreen(scene.dots[target])];
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
      if (!scene.isDirected) continue;
      const angle = Math.atan2(from.y - to.y, from.x - to.x);
      const gap = this.radius(scene.dots[target], camera);
      const [x, y, length] = [to.x + gap * Math.cos(angle), to.y + gap * Math.sin(angle), 6 + 2 * width];
      heads.moveTo(x, y);
      for (const turn of [angle - 0.4, angle + 0.4])
        heads.lineTo(x + length * Math.cos(turn), y + length * Math.sin(turn));
    }
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: width });
    pen.stroke();
    pen.fill(heads);
  }

  private dots(dots: Dot[], colour: string, camera: Camera) {
    const { pen } = this;
    const screen = { left: 0, top: 0, width: camera.width, height: camera.height };
    const swell = camera.zoom ** this.scene.swell;
    Object.assign(pen, { fillStyle: colour, strokeStyle: "#fff", lineWidth: 0.8 });
    for (const dot of dots) {
      const [point, radius] = [camera.toScreen(dot), dot.radius * swell];
      if (!contains(screen, point, radius)) continue;
      if (radius < SMALLEST_CIRCLE) {
        pen.fillRect(point.x - 0.9 * radius, point.y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
        continue;
      }
      pen.beginPath();
      pen.arc(point.x, point.y, radius, 0, 2 * Math.PI);
      pen.fill();
      if (this.scene.links.length) pen.stroke();
    }
  }

  private ring(dot: Dot, camera: Camera) {
    const { x, y } = camera.toScreen(dot);
    Object.assign(this.pen, { strokeStyle: INK, lineWidth: 2 }).beginPath();
    this.pen.arc(x, y, this.radius(dot, camera) + 2, 0, 2 * Math.PI);
    this.pen.stroke();
  }

  private labels(camera: Camera, chosen?: Label): Map<Label, Box> {
    const { pen, scene } = this;
    const screen = { left: 0, top: 0, width: camera.width, height: camera.height };
    const placed = new Map<Label, Box>();
    // A network gets more labels as the zoom makes room between its dots.
    const most = scene.links.length ? Math.min(MOST_LABELS, (camera.width / 45) * camera.zoom) : MOST_LABELS;
    Object.assign(pen, { textBaseline: "middle", lineJoin: "round", lineWidth: 3.5, strokeStyle: "#ffffffe6" });
    for (const label of chosen ? [chosen, ...scene.labels] : scene.labels) {
      if (placed.size >= most) break;
      const [from, to] = label.zooms ?? [0, Infinity];
      const point = camera.toScreen(label);
      const isDue = label === chosen || (from <= camera.zoom && camera.zoom < to);
      if (!isDue || placed.has(label) || !contains(screen, point)) continue;
      pen.font = `${label.isBold || label === chosen ? 700 : 500} ${label.isBold && camera.width > 450 ? 13 : 11.5}px ${FONT}`;
      const others = [...placed.values()];
      const box = this.spots(label, point, camera).find((spot) => !others.some((other) => overlaps(spot, other)));
      if (!box) continue;
      placed.set(label, box);
      pen.fillStyle = label === chosen ? TEAL : INK;
      pen.strokeText(label.text, box.left + 2, box.top + box.height / 2);
      pen.fillText(label.text, box.left + 2, box.top + box.height / 2);
    }
    return placed;
  }

  /** Where a label could stand, best first, and always within the canvas. */
  private spots(label: Label, { x, y }: Point, camera: Camera): Box[] {
    const [width, height] = [this.pen.measureText(label.text).width + 4, LABEL_HEIGHT];
    const gap = label.dot === undefined ? 0 : this.radius(this.scene.dots[label.dot], camera);
    const shifts = gap ? [-gap - height, gap] : [-height / 2, -1.3 * height, 0.3 * height];
    const left = Math.max(0, Math.min(x - width / 2, camera.width - width));
    return shifts
      .map((shift) => ({ left, top: y + shift, width, height }))
      .filter(({ top }) => top >= 0 && top + height <= camera.height);
  }
}
