// The articles, people and organisations that the report holds, linked to each other.

import { nameOf } from "../wording.ts";
import { once, part, rows } from "./parts.ts";
import { about } from "./run.ts";
import { type ArticleRow, type Columns, type Named, type PersonRow, type Post, ROLES, type Role } from "./types.ts";

export interface Article extends ArticleRow {
  authors: Person[];
  /** The same people, with their names as this article prints them. */
  byline: Named[];
  organisations: Organisation[];
}

export interface Person extends PersonRow {
  place: number;
  /** Their articles that the report holds. */
  held: Article[];
}

export interface Organisation {
  role: Role;
  name: string;
  articles: number;
  held: Article[];
}

export interface Catalogue {
  articles: Article[];
  people: Person[];
  organisations: Record<Role, Organisation[]>;
  posts: Columns<Post>;
  /** Whether it holds every article of the run. */
  isWhole: boolean;
}

export const loadCatalogue = once(async (): Promise<Catalogue> => {
  const packed = await part("catalogue");
  const articles: Article[] = rows(packed.articles).map((row) =>
    Object.assign(row, { authors: [], byline: [], organisations: [] }),
  );
  const people: Person[] = rows(packed.people).map((row, place) => Object.assign(row, { place, held: [] }));
  for (const { article, person, printed_name } of rows(packed.bylines)) {
    articles[article].authors.push(people[person]);
    articles[article].byline.push(
      printed_name ? { author_id: people[person].author_id, author_name: printed_name } : people[person],
    );
    people[person].held.push(articles[article]);
  }
  const organisations = {} as Catalogue["organisations"];
  for (const role of ROLES) {
    const found = rows(packed.organisations[role].rows).map((row): Organisation => ({ ...row, role, held: [] }));
    for (const { article, organisation } of rows(packed.organisations[role].ties)) {
      articles[article].organisations.push(found[organisation]);
      found[organisation].held.push(articles[article]);
    }
    organisations[role] = found;
  }
  return { articles, people, organisations, posts: packed.posts, isWhole: articles.length === about.articles };
});

export const mostCitedFirst = (articles: Article[]) =>
  articles.toSorted((a, b) => (b.cited_by ?? 0) - (a.cited_by ?? 0));

/** The person's usual name, and then the others that their articles print. */
export function spellingsOf(person: Person): string[] {
  const printed = person.held.map((article) => article.byline[article.authors.indexOf(person)]);
  return [...new Set([person, ...printed].map(nameOf))];
}
