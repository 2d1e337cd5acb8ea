// A map or a network that can be explored.

import { useEffect, useRef, useState } from "preact/hooks";
import { slug } from "../ui/saving.ts";
import { Picture, type PictureProps } from "./Picture.tsx";
import type { Scene } from "./scene.ts";
import { type Showing, Viewer, ZOOM_STEP } from "./viewer.ts";

const KEYS = "Arrow keys move, + and − zoom, N and P step to the next and previous name, and Enter opens it.";

interface Props extends PictureProps {
  /** It is called once the page shows, since a layout takes a moment, and again whenever it is another function. */
  scene: () => Scene;
  takesWheel?: boolean;
}

export function ScenePicture({ scene, takesWheel = false, tools, ...frame }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const viewer = useRef<Viewer>(null);
  const [showing, show] = useState<Showing | null>(null);
  const key = `${slug(frame.title)}-view`;
  useEffect(() => {
    const opened = new Viewer(canvas.current as HTMLCanvasElement, scene(), { key, takesWheel, show });
    viewer.current = opened;
    show(null);
    return () => opened.close();
  }, [scene, key, takesWheel]);

  const zooming = (
    <>
      {tools}
      <button type="button" aria-label="Zoom in" onClick={() => viewer.current?.zoomBy(ZOOM_STEP)}>
        +
      </button>
      <button type="button" aria-label="Zoom out" onClick={() => viewer.current?.zoomBy(1 / ZOOM_STEP)}>
        −
      </button>
      <button type="button" onClick={() => viewer.current?.reset()}>
        Reset
      </button>
    </>
  );
  const { subject, isPinned } = showing ?? {};
  return (
    <Picture {...frame} tools={zooming}>
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: This role hands the keys to the picture. */}
      <canvas ref={canvas} tabIndex={0} role="application" aria-label={`${frame.title}. ${KEYS}`} />
      <p class="keys" aria-hidden="true">
        {KEYS}
      </p>
      <div class={isPinned ? "subject pinned" : "subject"} role="status">
        {subject && (isPinned && subject.href ? <a href={subject.href}>{subject.title}</a> : <b>{subject.title}</b>)}
        {subject && <small>{subject.detail}</small>}
      </div>
    </Picture>
  );
}
