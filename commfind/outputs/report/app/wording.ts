// How numbers and things are put into words. Every number is rounded once, here.

import type { Kind, Maybe, Named, Role, Work } from "./data/types.ts";

const formats: Intl.NumberFormat[] = [];

export function number(value: Maybe<number>, digits = 0): string {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven" } as const;
  formats[digits] ??= new Intl.NumberFormat("en", options);
  return value == null ? "–" : formats[digits].format(value);
}

export const percent = (share: number) => (share > 0 && share < 0.0005 ? "<0.1%" : `${number(100 * share, 1)}%`);
export const times = (ratio: number) => `×${number(ratio, 1)}`;

const PLURALS: Record<string, string> = { community: "communities", country: "countries", person: "people" };
export const plural = (noun: string) => PLURALS[noun] ?? `${noun}s`;
export const counted = (count: number, noun: string) => `${number(count)} ${count === 1 ? noun : plural(noun)}`;
export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const heading = (noun: Kind | Role) => capital(plural(noun));

export const years = (first: Maybe<number>, last: Maybe<number>) =>
  first == null ? "–" : first === last ? `${first}` : `${first}–${last}`;

export function shortened(text: string, most: number): string {
  const letters = [...text];
  return letters.length <= most
    ? text
    : `${letters
        .slice(0, most - 1)
        .join("")
        .trimEnd()}…`;
}

/** Those of the parts that are there, with `separator` between them. */
export const joined = (parts: Maybe<string | number | false>[], separator = " · ") =>
  parts.filter(Boolean).join(separator);
export const sentences = (...parts: Maybe<string | false>[]) => joined(parts, " ");

export const nameOf = (person: Named) => person.author_name ?? person.author_id;
export const titleOf = (work: Work) => work.title ?? `Article ${work.article_id}`;
export const tierName = (tier: Maybe<number>) => (tier ? `Tier ${tier}` : "No tier");
export const firstPhrase = (label: string) => label.split("; ")[0];
