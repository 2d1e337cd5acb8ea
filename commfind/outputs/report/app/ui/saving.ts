// Handing tables and pictures to the user as files.

import { csvFormatRow } from "d3-dsv";
import type { Value } from "../data/types.ts";

/** Text that a spreadsheet would run as a formula. */
const FORMULA = /^\s*[=+\-@]/;

/** The page's own name, such as "Topic 12", which sets its files apart from those of other pages. */
export const pageName = () => document.querySelector("h1")?.dataset.name ?? "";

export const slug = (text: string) => (text.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).join("-");

export function save(content: Blob, title: string, extension: string) {
  const link = document.createElement("a");
  link.download = `${[...slug(`${pageName()} ${title}`)].slice(0, 80).join("")}.${extension}`;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function cell(value: Value): string {
  if (typeof value === "string") return FORMULA.test(value) ? `'${value}` : value;
  if (typeof value === "number") return Number.isFinite(value) ? `${Number(value.toPrecision(10))}` : "";
  return `${value ?? ""}`;
}

/** Like the run's own CSV files, it has the mark that Excel needs, and no text that Excel would run. */
export function saveCsv(table: Value[][], title: string) {
  const lines = table.map((row) => `${csvFormatRow(row.map(cell))}\r\n`);
  save(new Blob(["\ufeff", ...lines], { type: "text/csv" }), title, "csv");
}
