// A picture as a file that explains itself: with its title, its caption and its legend.

import { about } from "../data/run.ts";
import { pageName, save } from "../ui/saving.ts";
import { joined, shortened } from "../wording.ts";
import { FONT, INK, MUTED } from "./palette.ts";
import type { Legend } from "./scene.ts";

export type Drawing = HTMLCanvasElement | HTMLImageElement | SVGSVGElement;

const [WIDTH, MARGIN, SHARPNESS] = [900, 28, 2];
const INNER = WIDTH - 2 * MARGIN;

async function imageOf(drawing: Drawing): Promise<HTMLCanvasElement | HTMLImageElement> {
  if (!(drawing instanceof SVGSVGElement)) return drawing;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`;
  await image.decode();
  return image;
}

/** Draw the poster from the top down, and return its height. */
function compose(
  pen: CanvasRenderingContext2D,
  image: HTMLCanvasElement | HTMLImageElement,
  title: string,
  caption: string,
  legend: Legend,
): number {
  let top = MARGIN;

  /** Set pieces of text in lines. A piece with a colour gets a dot of it. */
  function flow(pieces: [string, string?][], size: number, weight: number, ink: string) {
    pen.font = `${weight} ${size}px ${FONT}`;
    let left = 0;
    for (const [text, colour] of pieces) {
      const [indent, gap] = colour ? [size, 1.2 * size] : [0, 0.3 * size];
      const width = indent + pen.measureText(text).width;
      if (left && left + width > INNER) [left, top] = [0, top + 1.45 * size];
      if (colour) {
        Object.assign(pen, { fillStyle: colour }).beginPath();
        pen.arc(MARGIN + left + 0.35 * size, top + 0.65 * size, 0.35 * size, 0, 2 * Math.PI);
        pen.fill();
      }
      pen.fillStyle = ink;
      pen.fillText(text, MARGIN + left + indent, top + size, INNER);
      left += width + gap;
    }
    top += 1.7 * size;
  }

  const words = (text: string) => text.split(" ").map((word): [string] => [word]);
  const subject = document.querySelector("h1")?.textContent;
  flow(words(title), 20, 700, INK);
  flow(words(joined([pageName(), subject !== about.title && subject, about.title], " · ")), 14, 600, INK);
  flow(words(caption), 13, 400, MUTED);
  const height = (INNER * image.height) / image.width;
  pen.drawImage(image, MARGIN, top, INNER, height);
  top += height + 10;
  flow(
    legend.map(([meaning, colour]) => [shortened(meaning, 70), colour]),
    13,
    400,
    INK,
  );
  flow(words(joined([`Made by commfind ${about.version}.`, about.synthetic], " ")), 11, 400, MUTED);
  return top + MARGIN / 2;
}

export async function savePicture(drawing: Drawing, title: string, caption: string, legend: Legend) {
  const [image, canvas] = [await imageOf(drawing), document.createElement("canvas")];
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  // The first pass only measures.
  const height = compose(pen, image, title, caption, legend);
  Object.assign(canvas, { width: WIDTH * SHARPNESS, height: height * SHARPNESS });
  pen.scale(SHARPNESS, SHARPNESS);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, WIDTH, height);
  compose(pen, image, title, caption, legend);
  canvas.toBlob((content) => content && save(content, title, "png"));
}
