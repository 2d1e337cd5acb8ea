// An article's page: its whole byline, and everything that it belongs to.

import { type Article, loadCatalogue } from "../data/catalogue.ts";
import { about, groupOf, kinds } from "../data/run.ts";
import { type Kind, ROLES } from "../data/types.ts";
import { href } from "../navigation/address.ts";
import { webLinks } from "../navigation/links.ts";
import { catalogueLimit } from "../ui/cards.tsx";
import { citedColumn, pagerankColumn, TIER_MEANING } from "../ui/columns.tsx";
import { GroupLink, OrganisationLink, People, WebLinks } from "../ui/names.tsx";
import { Card, Facts, Heading, Joined } from "../ui/parts.tsx";
import { capital, counted, heading, joined, number, sentences, tierName, titleOf } from "../wording.ts";
import { Missing } from "./missing.tsx";

const BASES: Record<string, string> = { citations: "citations", references: "shared references", text: "its words" };

function Place({ article, kind }: { article: Article; kind: Kind }) {
  const [cluster, tier] = [article[kind], article[`${kind}_tier`]];
  if (cluster == null) return null;
  const group = groupOf(kind, cluster);
  const ties = article.basis?.split("+").map((basis) => BASES[basis] ?? basis);
  const standing =
    tier && `${tierName(tier)}, with ${counted(article[`${kind}_citations`] ?? 0, "citation")} from inside it.`;
  return (
    <div>
      <dt>{group || kind !== "community" ? capital(kind) : "Cluster"}</dt>
      <dd>
        {group ? <GroupLink group={group} /> : <a href={href(kind, cluster)}>Number {cluster}, which is not listed</a>}
        <small>
          {sentences(standing || "", kind === "topic" && ties && `It was placed here by ${joined(ties, " and ")}.`)}
        </small>
      </dd>
    </div>
  );
}

export async function articlePage(id: string) {
  const catalogue = await loadCatalogue();
  const article = catalogue.articles.find((one) => one.article_id === id);
  if (!article)
    return (
      <Missing title="This report has no such article" sought={id}>
        {catalogueLimit(catalogue)}
      </Missing>
    );
  const isPlaced = kinds.some((kind) => article[kind] != null);
  return (
    <div class="prose">
      <Heading
        title={titleOf(article)}
        name={`Article ${id}`}
        trail={[
          <a key="start" href={href("")}>
            Overview
          </a>,
          `Article ${id}`,
        ]}
      >
        {article.authors.length > 0 && <People people={article.byline} />}
      </Heading>
      <Facts
        facts={[
          article.year != null && { name: "Year", value: article.year },
          about.funnel.length > 0 && {
            name: "Citations",
            value: number(article.cited_by),
            meaning: citedColumn.meaning,
          },
          article.times_cited != null && {
            name: "Times cited",
            value: number(article.times_cited),
            meaning: "As the source database counts.",
          },
          article.pagerank != null && {
            name: "PageRank",
            value: number(article.pagerank, 2),
            meaning: pagerankColumn.meaning,
          },
        ]}
      />
      <Card
        title="Where it belongs"
        caption={isPlaced ? TIER_MEANING : "It has too little in common with the other records to be placed."}
      >
        <dl class="entries">
          {kinds.map((kind) => (
            <Place key={kind} article={article} kind={kind} />
          ))}
          {ROLES.map((role) => {
            const links = article.organisations
              .filter((one) => one.role === role)
              .map((one) => <OrganisationLink key={one.name} one={one} />);
            return (
              links.length > 0 && (
                <div key={role}>
                  <dt>{links.length > 1 ? heading(role) : capital(role)}</dt>
                  <dd>
                    <Joined items={links} />
                  </dd>
                </div>
              )
            );
          })}
          {webLinks(article).length > 0 && (
            <div>
              <dt>On the web</dt>
              <dd>
                <WebLinks work={article} whole />
              </dd>
            </div>
          )}
        </dl>
      </Card>
    </div>
  );
}
