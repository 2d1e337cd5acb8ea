// Zooming, moving and pointing in a scene, by mouse, touch and keyboard.

import { extent } from "d3-array";
import { quadtree } from "d3-quadtree";
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { once } from "../data/parts.ts";
import { parameter, setParameter } from "../navigation/address.ts";
import { go, writeSoon } from "../navigation/memory.ts";
import { type Box, type Camera, contains, type Highlight, Painter } from "./paint.ts";
import type { Label, Point, Scene, Subject } from "./scene.ts";

const ZOOMS: [number, number] = [0.5, 80];
export const ZOOM_STEP = 1.7;
const KEY_STEP = 60;
const MARGIN = 22;
/** The canvas has at least this many pixels for each of the page's, so that it prints and saves sharply. */
const SHARPNESS = 2;

export interface Showing {
  subject: Subject;
  /** It was tapped or reached by keyboard, and so stays until something else is. */
  isPinned: boolean;
}

export interface ViewerOptions {
  /** The address keeps the zoom and the centre under this key. */
  key: string;
  /** Whether the wheel zooms without Ctrl. Otherwise it scrolls the page. */
  takesWheel: boolean;
  show: (showing: Showing | null) => void;
}

export class Viewer {
  private readonly painter: Painter;
  private readonly pen: CanvasRenderingContext2D;
  private readonly behaviour = zoom<HTMLCanvasElement, unknown>().scaleExtent(ZOOMS);
  private readonly ending = new AbortController();
  private readonly resizing = new ResizeObserver(() => this.fit());
  private readonly tree = once(() =>
    quadtree(
      [...this.scene.dots.keys()],
      (place) => this.scene.dots[place].x,
      (place) => this.scene.dots[place].y,
    ),
  );
  private size = { width: 0, height: 0 };
  /** The scene's point at the middle of the canvas before any zoom, and the pixels for one of its units. */
  private base = { x: 0, y: 0, scale: 1 };
  private labels = new Map<Label, Box>();
  private highlight: Highlight = {};
  private isPinned = false;
  private frame = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly scene: Scene,
    private readonly options: ViewerOptions,
  ) {
    this.pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.painter = new Painter(this.pen, scene);
    select(canvas).call(this.behaviour.filter((event) => this.takes(event)).on("zoom", () => this.moved()));
    const listening = { signal: this.ending.signal };
    canvas.addEventListener(
      "pointermove",
      (event) => event.pointerType === "mouse" && this.hover(this.at(event)),
      listening,
    );
    canvas.addEventListener("pointerleave", () => this.isPinned || this.mark({}, false), listening);
    canvas.addEventListener("click", (event) => this.click(event), listening);
    canvas.addEventListener("keydown", (event) => this.press(event), listening);
    this.fit();
    this.resizing.observe(canvas);
  }

  close() {
    this.ending.abort();
    this.resizing.disconnect();
    cancelAnimationFrame(this.frame);
    select(this.canvas).on(".zoom", null);
  }

  zoomBy(factor: number) {
    this.behaviour.scaleBy(select(this.canvas), factor);
  }

  reset() {
    this.behaviour.transform(select(this.canvas), zoomIdentity);
  }

  /** One finger scrolls the page until the picture is zoomed, and so does the wheel unless the picture takes it. */
  private takes(event: MouseEvent | TouchEvent): boolean {
    if ("touches" in event) return event.touches.length > 1 || zoomTransform(this.canvas).k > 1;
    return event.type === "wheel" ? this.options.takesWheel || event.ctrlKey || event.metaKey : event.button === 0;
  }

  private fit() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width || (width === this.size.width && height === this.size.height)) return;
    this.size = { width, height };
    const sharpness = Math.max(devicePixelRatio, SHARPNESS);
    Object.assign(this.canvas, { width: width * sharpness, height: height * sharpness });
    this.pen.scale(sharpness, sharpness);
    const points = this.scene.frame ?? this.scene.dots;
    const [left = 0, right = 0] = extent(points, (point) => point.x);
    const [top = 0, bottom = 0] = extent(points, (point) => point.y);
    const scale = Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top));
    this.base = { x: (left + right) / 2, y: (top + bottom) / 2, scale: Number.isFinite(scale) ? scale : 1 };
    const [k, x, y] = parameter(this.options.key).split("_").map(Number);
    if (k >= ZOOMS[0] && k <= ZOOMS[1] && Number.isFinite(x + y)) this.centre({ x, y }, k);
    else this.reset();
    this.paint();
  }

  private centre(point: Point, k: number) {
    const [{ width, height }, { x, y, scale }] = [this.size, this.base];
    const across = width / 2 - k * (width / 2 + (point.x - x) * scale);
    const down = height / 2 - k * (height / 2 + (point.y - y) * scale);
    this.behaviour.transform(select(this.canvas), zoomIdentity.translate(across, down).scale(k));
  }

  private camera(): Camera & { toScene: (point: Point) => Point; scale: number } {
    const { k, x, y } = zoomTransform(this.canvas);
    const scale = k * this.base.scale;
    const left = x + (k * this.size.width) / 2 - this.base.x * scale;
    const top = y + (k * this.size.height) / 2 - this.base.y * scale;
    return {
      ...this.size,
      zoom: k,
      scale,
      toScreen: (point) => ({ x: left + point.x * scale, y: top + point.y * scale }),
      toScene: (point) => ({ x: (point.x - left) / scale, y: (point.y - top) / scale }),
    };
  }

  private moved() {
    const { k, x, y } = zoomTransform(this.canvas);
    const middle = this.camera().toScene({ x: this.size.width / 2, y: this.size.height / 2 });
    const view =
      k === 1 && !x && !y ? "" : [k, middle.x, middle.y].map((value) => Number(value.toPrecision(4))).join("_");
    if (view !== parameter(this.options.key)) writeSoon(this.options.key, () => setParameter(this.options.key, view));
    this.canvas.style.touchAction = k > 1 ? "none" : "pan-y";
    this.paintSoon();
  }

  private paintSoon() {
    this.frame ||= requestAnimationFrame(() => this.paint());
  }

  /** The labels in view are also the canvas's text, which is what a screen reader has in its place. */
  paint() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.labels = this.painter.paint(this.camera(), this.highlight);
    this.canvas.textContent = [...this.labels.keys()].map((label) => label.text).join("\n");
  }

  /** The label or the dot under the pointer. Labels of dots give way to the dots that they cover. */
  private at(event: MouseEvent): Highlight {
    const [point, camera] = [{ x: event.offsetX, y: event.offsetY }, this.camera()];
    const label = [...this.labels].find(([, box]) => contains(box, point))?.[0];
    const { x, y } = camera.toScene(point);
    const dot = this.tree().find(x, y);
    const near = dot === undefined ? undefined : this.scene.dots[dot];
    const isOnDot = near && Math.hypot(near.x - x, near.y - y) * camera.scale <= this.painter.radius(near, camera) + 6;
    return label && (label.dot === undefined || !isOnDot) ? { label, dot: label.dot } : isOnDot ? { dot } : {};
  }

  private hover(found: Highlight) {
    const isSomething = found.label !== undefined || found.dot !== undefined;
    this.canvas.style.cursor = isSomething ? "pointer" : "";
    const isNew = found.dot !== this.highlight.dot || found.label !== this.highlight.label;
    if (isNew && (isSomething || !this.isPinned)) this.mark(found, false);
  }

  private async subjectOf({ dot, label }: Highlight): Promise<Subject | undefined> {
    return label?.subject ?? (dot === undefined ? undefined : this.scene.dots[dot].subject());
  }

  private async mark(found: Highlight, isPinned: boolean) {
    this.highlight = found;
    this.isPinned = isPinned;
    this.paintSoon();
    const subject = await this.subjectOf(found);
    if (this.highlight === found) this.options.show(subject ? { subject, isPinned } : null);
  }

  private async open(found: Highlight) {
    const target = (await this.subjectOf(found))?.href;
    if (target) go(target);
    else this.mark(found, true);
  }

  /** A finger cannot hover, so a tap shows what is there and a link to it. */
  private click(event: PointerEvent) {
    if (event.pointerType === "touch") this.mark(this.at(event), true);
    else this.open(this.at(event));
  }

  private step(by: number) {
    const { labels } = this.scene;
    const from = this.highlight.label ? labels.indexOf(this.highlight.label) : Math.min(0, -by);
    const label = labels.at((from + by) % labels.length);
    if (!label) return;
    const camera = this.camera();
    const k = Math.max(camera.zoom, label.zooms?.[0] ?? 0);
    if (k > camera.zoom || !contains({ left: 0, top: 0, ...this.size }, camera.toScreen(label))) this.centre(label, k);
    this.mark({ label, dot: label.dot }, true);
  }

  private press(event: KeyboardEvent) {
    const distance = KEY_STEP / zoomTransform(this.canvas).k;
    const move = (x: number, y: number) => () =>
      this.behaviour.translateBy(select(this.canvas), x * distance, y * distance);
    const actions: Record<string, () => void> = {
      arrowleft: move(1, 0),
      arrowright: move(-1, 0),
      arrowup: move(0, 1),
      arrowdown: move(0, -1),
      "+": () => this.zoomBy(ZOOM_STEP),
      "=": () => this.zoomBy(ZOOM_STEP),
      "-": () => this.zoomBy(1 / ZOOM_STEP),
      "0": () => this.reset(),
      n: () => this.step(1),
      p: () => this.step(-1),
      enter: () => this.open(this.highlight),
      escape: () => this.mark({}, false),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
