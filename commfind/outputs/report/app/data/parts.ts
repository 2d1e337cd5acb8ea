// Unpacking the data in the page, and reading its tables.

import type { Columns, Parts } from "./types.ts";

const unpacked = new Map<string, Promise<unknown>>();

const holderOf = (name: keyof Parts) => document.getElementById(`data-${name}`);
export const hasPart = (name: keyof Parts) => holderOf(name) !== null;

/** A part is unpacked once, when a page first needs it. */
export function part<Name extends keyof Parts>(name: Name): Promise<Parts[Name]> {
  if (!unpacked.has(name)) {
    const binary = atob(holderOf(name)?.textContent ?? "");
    const bytes = new Uint8Array(binary.length);
    for (let place = 0; place < bytes.length; place++) bytes[place] = binary.charCodeAt(place);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    unpacked.set(name, new Response(stream).json());
  }
  return unpacked.get(name) as Promise<Parts[Name]>;
}

export function once<Result>(make: () => Result): () => Result {
  let made: { result: Result } | undefined;
  return () => {
    made ??= { result: make() };
    return made.result;
  };
}

function reader<Row>(table: Columns<Row>): (place: number) => Row {
  const columns = Object.entries(table) as [string, unknown[]][];
  return (place) => {
    const row: Record<string, unknown> = {};
    for (const [name, values] of columns) row[name] = values[place];
    return row as Row;
  };
}

export function rows<Row>(table: Columns<Row> = {}): Row[] {
  const read = reader(table);
  const [first = []] = Object.values(table) as unknown[][];
  return first.map((_, place) => read(place));
}

/** The rows that have `value` in the column `name`. Only these are built. */
export function rowsWith<Row, Name extends keyof Row>(table: Columns<Row> | undefined, name: Name, value: Row[Name]) {
  const [found, read, values] = [[] as Row[], reader<Row>(table ?? {}), table?.[name] ?? []];
  for (let place = values.indexOf(value); place >= 0; place = values.indexOf(value, place + 1)) found.push(read(place));
  return found;
}
