// The one table of the report. It sorts, grows and downloads, and explains its columns.

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Grid, Value } from "../data/types.ts";
import { useParameter } from "../navigation/address.ts";
import { number } from "../wording.ts";
import { saveCsv, slug } from "./saving.ts";

export interface Column<Row> {
  name: string;
  /** What is sorted and downloaded. A column without any value is left out. */
  value: (row: Row) => Value;
  show?: (row: Row) => ComponentChildren;
  meaning?: string;
  /** Numbers stand to the right, and sort from the highest down at first. */
  numeric?: boolean;
  /** It is only downloaded, mostly because the table shows it inside another cell. */
  hidden?: boolean;
}

/** A column of numbers. */
export function measure<Row>(
  name: string,
  value: (row: Row) => number | null | undefined,
  meaning?: string,
  format: (value: number) => string = number,
): Column<Row> {
  const show = (row: Row) => {
    const found = value(row);
    return found == null ? "–" : format(found);
  };
  return { name, value, meaning, show, numeric: true };
}

export const downloaded = <Row,>(name: string, value: (row: Row) => Value): Column<Row> => ({
  name,
  value,
  hidden: true,
});
export const filled = <Row,>(columns: Column<Row>[], rows: Row[]) =>
  columns.filter((column) => rows.some((row) => column.value(row) != null));

const collator = new Intl.Collator("en", { numeric: true });

/** Missing values come last in both directions. */
function sorted<Row>(rows: Row[], column: Column<Row>, sign: number): Row[] {
  const keyed = rows.map((row) => ({ row, key: column.value(row) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    return sign * (column.numeric ? Number(a) - Number(b) : collator.compare(`${a}`, `${b}`));
  });
  return keyed.map(({ row }) => row);
}

interface TableProps<Row> {
  /** It names the table in the address, in its file and for screen readers. No two on a page share it. */
  name: string;
  rows: Row[];
  columns: Column<Row>[];
  /** How many rows show at first. */
  first?: number;
}

export function Table<Row>({ name, rows, columns: offered, first = 10 }: TableProps<Row>) {
  const [order, setOrder] = useParameter(`${slug(name)}-sort`);
  const [asked, setCount] = useParameter(`${slug(name)}-rows`, `${first}`);
  const columns = useMemo(() => filled(offered, rows), [offered, rows]);
  const visible = columns.filter((column) => !column.hidden);
  const sign = order.startsWith("-") ? -1 : 1;
  const by = visible.find((column) => slug(column.name) === order.replace(/^-/, ""));
  const ordered = useMemo(() => (by ? sorted(rows, by, sign) : rows), [rows, by, sign]);
  const count = Math.min(Math.max(Number(asked) || first, 1), rows.length);
  const explained = visible.filter((column) => column.meaning);
  if (!rows.length) return <p class="empty">There are none to show.</p>;

  const sortBy = (column: Column<Row>) =>
    setOrder(((column === by ? sign > 0 : column.numeric) ? "-" : "") + slug(column.name));
  const download = () =>
    saveCsv(
      [columns.map((column) => column.name), ...ordered.map((row) => columns.map((column) => column.value(row)))],
      name,
    );
  return (
    <div class="table">
      <div class="scroller">
        <table aria-label={name}>
          <thead>
            <tr>
              {visible.map((column) => (
                <th
                  key={column.name}
                  scope="col"
                  class={column.numeric ? "number" : undefined}
                  aria-sort={column === by ? (sign > 0 ? "ascending" : "descending") : undefined}
                >
                  <button type="button" title={column.meaning} onClick={() => sortBy(column)}>
                    {column.name}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {ordered.slice(0, count).map((row, place) => (
              <tr key={place}>
                {visible.map((column) => (
                  <td key={column.name} class={column.numeric ? "number" : undefined} data-name={column.name}>
                    {column.show ? column.show(row) : (column.value(row) ?? "–")}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="actions">
        {count < rows.length && (
          <span>
            {number(count)} of {number(rows.length)}
          </span>
        )}
        {count < rows.length && (
          <button type="button" class="link" onClick={() => setCount(`${count + Math.max(count, 40)}`)}>
            Show more
          </button>
        )}
        <button type="button" class="link" onClick={download}>
          Download CSV
        </button>
      </p>
      {explained.length > 0 && (
        <dl class="glossary">
          {explained.map((column) => (
            <div key={column.name}>
              <dt>{column.name}</dt>
              <dd>{column.meaning}</dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}

/** A table whose cells the run has already put into words. */
export function GridTable({ name, grid }: { name: string; grid: Grid }) {
  const columns = grid.map(
    ({ name, numeric, values, texts }): Column<number> => ({
      name,
      numeric,
      value: (place) => values[place],
      show: (place) => texts[place],
    }),
  );
  return <Table name={name} rows={[...grid[0].values.keys()]} columns={columns} first={20} />;
}
