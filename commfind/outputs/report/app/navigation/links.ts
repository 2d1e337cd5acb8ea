// Where things lead, inside the report and outside it.

import { about } from "../data/run.ts";
import type { Kind, Maybe, Named, Role, Work } from "../data/types.ts";
import { href } from "./address.ts";

export const groupHref = (group: { kind: Kind; cluster: number }) => href(group.kind, group.cluster);
export const personHref = (person: Named) => href("author", person.author_id);
export const articleHref = (work: Work) => href("article", work.article_id);
export const organisationHref = (one: { role: Role; name: string }) => href(one.role, one.name);

/** A site's name, the ids that it knows, and its address for one of them. */
const SITES: [string, RegExp, Maybe<string>][] = [
  ["DOI", /^(10\.\d{4,9}\/.+)$/, "https://doi.org/{id}"],
  [
    "arXiv",
    /^(?:arxiv:)?([a-z-]+(?:\.[a-z]{2})?\/\d{7}|\d\d(?:0[1-9]|1[0-2])\.\d{4,5})(?:v\d+)?$/i,
    "https://arxiv.org/abs/{id}",
  ],
  ["PubMed", /^(?:pmid|pubmed|medline):? ?(\d+)$/i, "https://pubmed.ncbi.nlm.nih.gov/{id}/"],
  ["PubMed Central", /^(PMC\d+)$/, "https://pmc.ncbi.nlm.nih.gov/articles/{id}/"],
  ["OpenAlex", /^(W\d{6,})$/, "https://openalex.org/{id}"],
  [about.numberLink?.split("/")[2] ?? "", /^(\d+)$/, about.numberLink],
];

/** The work's pages on the web, as far as its DOI and its id tell. */
export function webLinks(work: Work): { site: string; id: string; url: string }[] {
  return [...new Set([work.doi?.toLowerCase(), work.article_id])].flatMap((key) =>
    SITES.flatMap(([site, pattern, template]) => {
      const id = key?.match(pattern)?.[1];
      if (!id || !template) return [];
      return { site, id, url: template.replace("{id}", encodeURIComponent(id).replaceAll("%2F", "/")) };
    }),
  );
}
