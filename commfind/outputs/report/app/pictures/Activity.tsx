// A set of articles by year, beside what the growth of the whole corpus would give.

import { max, sum, ticks } from "d3-array";
import { about, corpusYears } from "../data/run.ts";
import { useOption } from "../navigation/address.ts";
import { Choice, Disclosure } from "../ui/parts.tsx";
import { measure, Table } from "../ui/Table.tsx";
import { capital, number, percent, sentences } from "../wording.ts";
import { Picture } from "./Picture.tsx";
import { AMBER, FONT, MUTED, PALE, TEAL } from "./palette.ts";
import type { Legend } from "./scene.ts";

interface Year {
  year: number;
  articles: number;
  /** All records of that year. */
  records: number;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [520, 200, 46, 14, 10, 24];
const UNFINISHED = "#8fc1c4";
/** A year with less than this part of the fullest year's records is too thin for its shares to mean much. */
const THIN = 0.03;

/** The last year, if it is the year of the run or has clearly fewer records than the one before. */
function unfinishedYear(): number | undefined {
  const [before, last] = [corpusYears.at(-2), corpusYears.at(-1)];
  const isUnfinished =
    last && (last.year >= Number(about.finished.slice(0, 4)) || last.records < 0.9 * (before?.records ?? 0));
  return isUnfinished ? last.year : undefined;
}

interface ChartProps {
  years: Year[];
  bar: (year: Year) => number;
  line: (year: Year) => number;
  tick: (value: number) => string;
  description: string;
}

function Chart({ years, bar, line, tick, description }: ChartProps) {
  const [first, last] = [years[0].year, years[years.length - 1].year];
  const step = (WIDTH - LEFT - RIGHT) / (last - first + 1);
  const highest = 1.05 * (max(years, (year) => Math.max(bar(year), line(year))) || 1);
  const x = (year: number) => LEFT + (year - first + 0.5) * step;
  const y = (value: number) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * value) / highest;
  const width = Math.min(0.8 * step, 44);
  return (
    <svg
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      width={WIDTH}
      height={HEIGHT}
      role="img"
      aria-label={description}
      font-family={FONT}
      font-size="12"
      fill={MUTED}
    >
      {ticks(0, highest, 4)
        .filter(tick)
        .map((value) => (
          <g key={value}>
            <path d={`M${LEFT} ${y(value)}H${WIDTH - RIGHT}`} stroke={PALE} />
            <text x={LEFT - 6} y={y(value) + 4} text-anchor="end">
              {tick(value)}
            </text>
          </g>
        ))}
      {ticks(first, last, 7)
        .filter(Number.isInteger)
        .map((year) => (
          <text key={year} x={x(year)} y={HEIGHT - 7} text-anchor="middle">
            {year}
          </text>
        ))}
      {years.map((one) => (
        <rect
          key={one.year}
          x={x(one.year) - width / 2}
          y={y(bar(one))}
          width={width}
          height={y(0) - y(bar(one))}
          fill={one.year === unfinishedYear() ? UNFINISHED : TEAL}
        >
          <title>{`${one.year}: ${number(one.articles)} of ${number(one.records)} records`}</title>
        </rect>
      ))}
      <polyline
        points={years.map((one) => `${x(one.year)},${y(line(one))}`).join(" ")}
        fill="none"
        stroke={AMBER}
        stroke-width="2"
      />
    </svg>
  );
}

const COLUMNS = [
  measure<Year>("Year", (one) => one.year, undefined, String),
  measure<Year>("Articles", (one) => one.articles),
  measure<Year>("All records", (one) => one.records),
  measure<Year>("Share", (one) => one.articles / one.records, undefined, percent),
];

/** A group opens on its share of each year, which an unfinished year does not distort. */
export function Activity({
  counts,
  opensOn = "share",
}: {
  counts: Map<number, number>;
  opensOn?: "share" | "articles";
}) {
  const all = corpusYears.map(({ year, records }) => ({ year, records, articles: counts.get(year) ?? 0 }));
  const fullest = max(all, (one) => one.records) ?? 0;
  const solid = all.filter((one) => one.records >= THIN * fullest);
  const [unit, setUnit] = useOption(
    "activity",
    ["share", "articles"],
    solid.some((one) => one.articles) ? opensOn : "articles",
  );
  const start = all.findIndex((one) => one.articles);
  if (start < 0) return null;

  const overall = sum(all, (one) => one.articles) / sum(all, (one) => one.records);
  const years = unit === "share" ? solid : all.slice(start);
  const unfinished = years.find((one) => one.year === unfinishedYear());
  const caption = sentences(
    unit === "share" ? "Its share of all the records of each year." : "Its articles by year of publication.",
    "Bars above the line mark years in which it was larger than usual.",
    unit === "share" && solid.length < all.length && "Years with very few records are left out.",
    unfinished && `${unfinished.year} may be incomplete: the corpus has ${number(unfinished.records)} records of it.`,
  );
  const legend: Legend = [
    [unit === "share" ? "share of the year's records" : "articles", TEAL],
    [unit === "share" ? `its share of all years, ${percent(overall)}` : "had it grown like the whole corpus", AMBER],
  ];
  if (unfinished) legend.push(["perhaps incomplete", UNFINISHED]);
  return (
    <Picture
      title="Over the years"
      caption={caption}
      legend={legend}
      tools={<Choice label="Show" options={["share", "articles"]} value={unit} set={setUnit} text={capital} />}
      after={
        <Disclosure name="years" summary="As a table">
          <Table name="Years" rows={all.slice(start)} columns={COLUMNS} first={30} />
        </Disclosure>
      }
    >
      {unit === "share" ? (
        <Chart
          years={years}
          description={caption}
          bar={(one) => one.articles / one.records}
          line={() => overall}
          tick={(share) => `${Number((100 * share).toPrecision(3))}%`}
        />
      ) : (
        <Chart
          years={years}
          description={caption}
          bar={(one) => one.articles}
          line={(one) => overall * one.records}
          tick={(count) => (Number.isInteger(count) ? number(count) : "")}
        />
      )}
    </Picture>
  );
}
