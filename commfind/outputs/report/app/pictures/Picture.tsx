// The frame around every picture: its title, caption, legend and tools.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Swatch } from "../ui/parts.tsx";
import { slug } from "../ui/saving.ts";
import { type Drawing, savePicture } from "./poster.ts";
import type { Legend } from "./scene.ts";

export interface PictureProps {
  title: string;
  caption: string;
  legend?: Legend;
  /** The page shows the legend elsewhere, so only the saved picture needs it. */
  hidesLegend?: boolean;
  tools?: ComponentChildren;
  /** What stands beneath, such as the same facts as a table. */
  after?: ComponentChildren;
}

export function Picture({
  title,
  caption,
  legend = [],
  hidesLegend,
  tools,
  after,
  children,
}: PictureProps & { children: ComponentChildren }) {
  const holder = useRef<HTMLDivElement>(null);
  const save = () => savePicture(holder.current?.firstElementChild as Drawing, title, caption, legend);
  return (
    <section class="card picture" id={slug(title)}>
      <h2>{title}</h2>
      <p class="fine">{caption}</p>
      <div class="tools">
        {tools}
        <button type="button" onClick={save}>
          Save picture
        </button>
      </div>
      <div class="drawing" ref={holder}>
        {children}
      </div>
      {!hidesLegend && legend.length > 0 && (
        <ul class="legend" aria-label="Legend">
          {legend.map(([meaning, colour]) => (
            <li key={meaning}>
              <Swatch colour={colour} />
              {meaning}
            </li>
          ))}
        </ul>
      )}
      {after}
    </section>
  );
}
