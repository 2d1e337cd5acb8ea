// Finding groups, articles, people and organisations by their words, numbers and ids.

import { rollup } from "d3-array";
import MiniSearch from "minisearch";
import { type Article, loadCatalogue, type Organisation, type Person, spellingsOf } from "../data/catalogue.ts";
import { once } from "../data/parts.ts";
import { type Group, kinds, listed } from "../data/run.ts";
import { type Kind, ROLES } from "../data/types.ts";
import { joined, nameOf } from "../wording.ts";
import { holding, quotedPhrases, words } from "./words.ts";

export interface GroupHit extends Group {
  /** How many of the found articles it holds. */
  hits: number;
}

export interface Found {
  groups: GroupHit[];
  articles: Article[];
  people: Person[];
  organisations: Organisation[];
}

const NUMBERED = /^(?:(area|topic|community|cluster)\s*)?#?(\d+)$/i;
const ID_PREFIX = /^(?:https?:\/\/(?:dx\.)?doi\.org\/|doi:\s*|pmid:?\s*|arxiv:\s*)/;
const SHORTEST_PREFIX = 3;

/** A search of `items` for all the words of a query, best match first. It is built without blocking the page. */
async function indexOf<Item>(items: Item[], textOf: (item: Item) => string, weightOf: (item: Item) => number) {
  const index = new MiniSearch<number>({
    fields: ["text"],
    extractField: (place, field) => (field === "id" ? place : textOf(items[place])),
    tokenize: words,
    processTerm: (word) => word,
    searchOptions: {
      combineWith: "AND",
      prefix: (word) => word.length >= SHORTEST_PREFIX && !/^\d+$/.test(word),
      boostDocument: (place) => Math.log(Math.E + weightOf(items[place])),
    },
  });
  await index.addAllAsync([...items.keys()], { chunkSize: 5000 });
  return (query: string): Item[] => {
    const tests = quotedPhrases(query).map(holding);
    const found = index.search(query).map(({ id }) => items[id]);
    return found.filter((item) => tests.every((holds) => holds(textOf(item))));
  };
}

/** The distinct items, with the `favoured` ones first and otherwise in their order. */
function favouring<Item>(items: Item[], favoured: (item: Item) => boolean): Item[] {
  return [...new Set([...items.filter(favoured), ...items])];
}

function numbered(query: string): Group[] {
  const [, noun, digits] = query.match(NUMBERED) ?? [];
  const named = noun ? [noun.toLowerCase().replace("cluster", "community") as Kind] : kinds;
  return digits ? named.flatMap(listed).filter((group) => group.cluster === Number(digits)) : [];
}

/** The groups that the query names, and then those that hold the found articles. Both come by those articles. */
function groupHits(named: Set<Group>, articles: Article[]): GroupHit[] {
  return kinds.flatMap((kind) => {
    const counts = rollup(
      articles,
      (some) => some.length,
      (article) => article[kind],
    );
    const hitsIn = (group: Group) => counts.get(group.cluster) ?? 0;
    return listed(kind)
      .filter((group) => named.has(group) || hitsIn(group))
      .sort((a, b) => Number(named.has(b)) - Number(named.has(a)) || hitsIn(b) - hitsIn(a))
      .map((group) => ({ ...group, hits: hitsIn(group) }));
  });
}

export const loadFinder = once(async () => {
  const { articles, people, organisations } = await loadCatalogue();
  // An article's text includes its byline and year, so that an author and a subject can be searched together.
  const describe = (article: Article) =>
    joined([article.title, ...new Set([...article.authors, ...article.byline].map(nameOf)), article.year], " ");
  const [findGroups, findArticles, findPeople, findOrganisations] = await Promise.all([
    indexOf(
      kinds.flatMap(listed),
      (group) => joined([group.label, group.keywords], " "),
      (group) => group.size,
    ),
    indexOf(articles, describe, (article) => article.cited_by ?? 0),
    indexOf(
      people,
      (person) => [...new Set(spellingsOf(person).flatMap(words))].join(" "),
      (person) => person.articles ** 2,
    ),
    indexOf(
      ROLES.flatMap((role) => organisations[role]),
      (one) => one.name,
      (one) => one.articles,
    ),
  ]);

  return (typed: string): Found => {
    const query = typed.trim();
    const id = query.toLowerCase().replace(ID_PREFIX, "");
    const isId = (key?: string | null) => key?.toLowerCase().replace(ID_PREFIX, "") === id;
    const [holdsQuery, isTitle] = [holding(query), (article: Article) => holding(article.title ?? query)(query)];
    const byWords = findArticles(query);
    const named = findPeople(query);
    // The query may be a whole title, or a phrase of one. A name in a title must not push that person's own work down.
    const best = byWords.slice(0, named.length ? 0 : 200).filter((article) => holdsQuery(article.title ?? ""));
    const byId = articles.filter((article) => isId(article.article_id) || isId(article.doi));
    const found = [...new Set([...byId, ...favouring(best, isTitle), ...byWords])];
    return {
      groups: groupHits(new Set([...numbered(query), ...findGroups(query)]), found),
      articles: found,
      people: [...new Set([...people.filter((person) => isId(person.author_id)), ...named])],
      organisations: findOrganisations(query),
    };
  };
});
