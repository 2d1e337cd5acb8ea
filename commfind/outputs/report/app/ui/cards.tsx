// Cards that several pages share.

import { rollup } from "d3-array";
import type { Article, Catalogue } from "../data/catalogue.ts";
import { about } from "../data/run.ts";
import type { Maybe } from "../data/types.ts";
import { Activity } from "../pictures/Activity.tsx";
import { counted, number, sentences } from "../wording.ts";
import { ARTICLE_COLUMNS, citedColumn, placeColumns } from "./columns.tsx";
import { Card } from "./parts.tsx";
import { Table } from "./Table.tsx";

/** Says so where the report holds only a part of a list. */
export const partly = (held: number, all: Maybe<number>, noun: string) =>
  held < (all ?? 0) ? `This report has room for ${number(held)} of the ${counted(all ?? 0, noun)}.` : "";

export const catalogueLimit = ({ isWhole, articles, people }: Catalogue) =>
  isWhole
    ? ""
    : `This report holds the ${number(articles.length)} leading articles of ${number(about.articles)}, and ${number(people.length)} of the ${counted(about.people, "author")}. The command “commfind show” finds any other.`;

export function ArticlesCard({ articles, all, caption }: { articles: Article[]; all?: number; caption?: string }) {
  return (
    <Card title="Articles" caption={sentences(caption, partly(articles.length, all, "article"))}>
      <Table name="Articles" rows={articles} columns={[...ARTICLE_COLUMNS, citedColumn, ...placeColumns()]} />
    </Card>
  );
}

/** It is left out where the report lacks some of the articles, since their years would mislead. */
export function ActivityOf({ articles, all }: { articles: Article[]; all: number }) {
  const counts = rollup(
    articles,
    (some) => some.length,
    (article) => article.year ?? Number.NaN,
  );
  return articles.length < all ? null : <Activity counts={counts} opensOn="articles" />;
}
