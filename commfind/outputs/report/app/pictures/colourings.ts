// The ways to colour the dots of the field's map.

import { quantileSorted, rollups } from "d3-array";
import { groupOf, listed, portfolio } from "../data/run.ts";
import type { DotRow } from "../data/types.ts";
import { GROWTH_MEANING } from "../ui/columns.tsx";
import { years } from "../wording.ts";
import { AMBER, areaColour, CATEGORIES, GREY, PALE, SEQUENCE, VIOLET } from "./palette.ts";
import type { Legend } from "./scene.ts";

export interface Colouring {
  caption: string;
  legend: Legend;
  colourOf: (dot: DotRow) => string;
}

const COUNTRIES = 8;

function byArea(): Colouring {
  return {
    caption: "Colours are areas.",
    legend: listed("area").map((area) => [area.label, areaColour(area.cluster)]),
    colourOf: (dot) => areaColour(dot.area),
  };
}

/** Each colour has about as many records as the others. */
function byYear(dots: DotRow[]): Colouring {
  const known = dots.flatMap((dot) => dot.year ?? []).sort((a, b) => a - b);
  const starts = [...new Set(SEQUENCE.map((_, step) => Math.ceil(quantileSorted(known, step / SEQUENCE.length) ?? 0)))];
  const colours = starts.map(
    (_, step) => SEQUENCE[Math.round((step * (SEQUENCE.length - 1)) / Math.max(starts.length - 1, 1))],
  );
  const ends = [...starts.slice(1).map((start) => start - 1), known.at(-1)];
  const legend: Legend = starts.map((start, step) => [years(start, ends[step]), colours[step]]);
  return {
    caption: "Colours are years of publication.",
    legend: known.length < dots.length ? [...legend, ["no year", PALE]] : legend,
    colourOf: ({ year }) => (year == null ? PALE : colours[starts.findLastIndex((start) => start <= year)]),
  };
}

function byGrowth(): Colouring {
  const colours = { emerging: AMBER, steady: PALE, fading: VIOLET };
  return {
    caption: `Colours show each topic's growth. ${GROWTH_MEANING}`,
    legend: Object.entries(colours),
    colourOf: (dot) => colours[groupOf("topic", dot.topic)?.growth ?? "steady"],
  };
}

function byCountry(dots: DotRow[]): Colouring {
  const counts = rollups(
    dots.flatMap((dot) => dot.country ?? []),
    (some) => some.length,
    (country) => country,
  );
  const leading: Legend = counts
    .sort((a, b) => b[1] - a[1])
    .slice(0, COUNTRIES)
    .map(([country], place) => [country, CATEGORIES[place]]);
  const colours = new Map(leading);
  return {
    caption: "Colours show the country of the first author who has an address.",
    legend: [...leading, ["another country", GREY], ["no address", PALE]],
    colourOf: ({ country }) => (country ? (colours.get(country) ?? GREY) : PALE),
  };
}

function byPortfolio(): Colouring {
  return {
    caption: "Colours show the portfolio.",
    legend: [
      [portfolio?.name ?? "", AMBER],
      ["other records", PALE],
    ],
    colourOf: (dot) => (dot.in_portfolio ? AMBER : PALE),
  };
}

/** Those that the run has data for, by name. The map opens on the first. */
export function colourings(dots: DotRow[]): Record<string, (dots: DotRow[]) => Colouring> {
  return {
    ...(portfolio && { portfolio: byPortfolio }),
    area: byArea,
    ...(dots.some((dot) => dot.year != null) && { year: byYear }),
    ...(listed("topic").some((topic) => topic.growth) && { growth: byGrowth }),
    ...(dots.some((dot) => dot.country) && { country: byCountry }),
  };
}
