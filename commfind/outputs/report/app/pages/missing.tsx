// The page for an address that leads to nothing.

import type { ComponentChildren } from "preact";
import { href } from "../navigation/address.ts";
import { Heading } from "../ui/parts.tsx";

export function Missing({ title, sought, children }: { title: string; sought?: string; children?: ComponentChildren }) {
  return (
    <>
      <Heading title={title}>{children}</Heading>
      <p class="actions">
        {sought && <a href={href("search", undefined, { q: sought })}>Search for “{sought}”</a>}
        <a href={href("")}>Go to the overview</a>
      </p>
    </>
  );
}
