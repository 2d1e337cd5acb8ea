// The page of an area, a topic or a community.

import { type Catalogue, loadCatalogue } from "../data/catalogue.ts";
import { hasPart, part, rowsWith } from "../data/parts.ts";
import { about, exists, type Group, groupOf, hasKind, listed, parentOf } from "../data/run.ts";
import type { Kind } from "../data/types.ts";
import { href } from "../navigation/address.ts";
import { Activity } from "../pictures/Activity.tsx";
import { loadDots, Surroundings } from "../pictures/FieldMap.tsx";
import { CommunityNetworks } from "../pictures/Networks.tsx";
import { ArticlesCard } from "../ui/cards.tsx";
import {
  GROWTH_MEANING,
  growthText,
  KIND_MEANINGS,
  PORTFOLIO_COLUMNS,
  QUALITY_COLUMNS,
  STAGE_MEANINGS,
} from "../ui/columns.tsx";
import { GroupLink } from "../ui/names.tsx";
import { Badge, Facts, Heading } from "../ui/parts.tsx";
import { capital, joined, number, percent, plural, sentences, years } from "../wording.ts";
import {
  AuthorsCard,
  LeadingArticles,
  Neighbours,
  OrganisationsCard,
  OutsideWorks,
  PartsCard,
  Review,
} from "./groupCards.tsx";
import { Missing } from "./missing.tsx";

const STAR =
  "This cluster is a star: nearly all its links run through one article, so it may be no community of people.";

function trailOf(group: Group) {
  const parent = parentOf(group);
  const above = [parent && parentOf(parent), parent].map((one) => one && <GroupLink key={one.kind} group={one} />);
  return [
    <a key="start" href={href("")}>
      Overview
    </a>,
    ...above,
    `${capital(group.kind)} ${group.cluster}`,
  ];
}

function GroupHeading({ group }: { group: Group }) {
  const keywords = group.keywords?.split("; ") ?? [];
  return (
    <>
      <Heading title={group.label} name={`${capital(group.kind)} ${group.cluster}`} trail={trailOf(group)}>
        {group.stage && <Badge text={group.stage} />}{" "}
        {sentences(
          group.stage ? STAGE_MEANINGS[group.stage] : KIND_MEANINGS[group.kind],
          group.rank != null && `It ranks ${number(group.rank)} in the list.`,
          group.topic_share != null && `The topic named above holds ${percent(group.topic_share)} of its articles.`,
        )}
      </Heading>
      {keywords.length > 0 && (
        <ul class="chips" aria-label="Keywords">
          {keywords.map((word) => (
            <li key={word}>
              <a href={href("search", undefined, { q: word })}>{word}</a>
            </li>
          ))}
        </ul>
      )}
      {group.star && <p class="notice">{STAR}</p>}
    </>
  );
}

function GroupFacts({ group }: { group: Group }) {
  const quality = [...PORTFOLIO_COLUMNS, ...QUALITY_COLUMNS].filter(
    (column) => !column.hidden && column.value(group) != null,
  );
  const shares = `It went from ${[group.earlier_share, group.recent_share].map((share) => `${number(100 * (share ?? 0), 2)}%`).join(" to ")}.`;
  return (
    <Facts
      facts={[
        {
          name: "Articles",
          value: number(group.size),
          meaning:
            group.kind === "community"
              ? ""
              : `${percent(group.size / about.records)} of all ${number(about.records)} records.`,
        },
        group.first_year != null && {
          name: "Years",
          value: years(group.first_year, group.last_year),
          meaning: `The median is ${group.median_year}.`,
        },
        group.growth && {
          name: "Growth",
          value: joined([group.growth, growthText(group)], " "),
          meaning: `${GROWTH_MEANING} ${shares}`,
          isWide: true,
        },
        group.authors != null && { name: "Authors", value: number(group.authors) },
        ...quality.map(({ name, meaning, show }) => ({ name, meaning, value: show?.(group) })),
      ]}
    />
  );
}

const HowToAdd = ({ cluster }: { cluster: number }) => (
  <>
    To add its full page, run <code>commfind report DIR --cluster {cluster}</code>.
  </>
);

/** A group that the run has but the report does not list still shows what articles of it there are. */
function Unlisted({ kind, cluster, catalogue }: { kind: Kind; cluster: number; catalogue: Catalogue }) {
  const name = `${kind === "community" ? "Cluster" : capital(kind)} ${cluster}`;
  const articles = catalogue.articles.filter((article) => article[kind] === cluster);
  return (
    <>
      <Heading
        title={`${name} has no page in this report`}
        name={name}
        trail={[
          <a key="start" href={href("")}>
            Overview
          </a>,
          name,
        ]}
      >
        {kind === "community" ? (
          <>
            It exists, but it is too small, too large or ranked too low to be listed. <HowToAdd cluster={cluster} />
          </>
        ) : (
          <>
            It exists, but only the largest are listed.{" "}
            <code>
              commfind show DIR --{kind} {cluster}
            </code>{" "}
            describes it.
          </>
        )}
      </Heading>
      {articles.length > 0 && (
        <ArticlesCard articles={articles} caption={catalogue.isWhole ? "" : "Those that this report holds."} />
      )}
    </>
  );
}

function Absent({ kind, id }: { kind: Kind; id: string }) {
  const { spans } = about.kinds[kind];
  const noun = kind === "community" ? "cluster" : kind;
  if (!spans.length) return <Missing title={`This run has no ${plural(kind)}`} />;
  return (
    <Missing title={`This run has no ${noun} ${id}`}>
      Its {plural(noun)} are numbered from {spans[0][0]} to {spans.at(-1)?.[1]}
      {spans.length > 1 && ", with gaps"}.
    </Missing>
  );
}

export async function groupPage(kind: Kind, id: string) {
  const cluster = /^\d+$/.test(id) ? Number(id) : Number.NaN;
  if (!exists(kind, cluster)) return <Absent kind={kind} id={id} />;
  const [group, catalogue] = [groupOf(kind, cluster), await loadCatalogue()];
  if (!group) return <Unlisted kind={kind} cluster={cluster} catalogue={catalogue} />;

  const isCommunity = kind === "community";
  const [details, roles] = await Promise.all([part(`details-${kind}`), part(`roles-${kind}`)]);
  const page = isCommunity && hasPart(`page-${cluster}`) && (await part(`page-${cluster}`));
  const [team] = rowsWith(details.teams, "cluster", cluster);
  const neighbours = rowsWith(details.neighbours, "cluster", cluster);
  const counts = new Map(rowsWith(details.years, "cluster", cluster).map(({ year, articles }) => [year, articles]));
  const partKind = kind === "area" ? "topic" : "community";
  const parts = !isCommunity && hasKind(partKind) ? listed(partKind).filter((one) => parentOf(one) === group) : [];
  return (
    <>
      <GroupHeading group={group} />
      <GroupFacts group={group} />
      <div class="pair">
        <div class="stack">
          {kind === "area" && <PartsCard kind={partKind} parts={parts} />}
          <LeadingArticles group={group} catalogue={catalogue} />
          {kind === "topic" && <PartsCard kind={partKind} parts={parts} />}
          <OutsideWorks works={rowsWith(details.works, "cluster", cluster)} />
          <Neighbours kind={kind} links={neighbours} />
          <Review scores={rowsWith(details.scores, "cluster", cluster)} />
        </div>
        <div class="stack">
          {team && (
            <AuthorsCard
              group={group}
              team={team}
              standings={rowsWith(roles, "cluster", cluster)}
              catalogue={catalogue}
            />
          )}
          <Activity counts={counts} />
          <OrganisationsCard
            group={group}
            leading={rowsWith(details.organisations, "cluster", cluster)}
            catalogue={catalogue}
          />
          {!isCommunity && <Surroundings dots={await loadDots()} one={group} />}
        </div>
      </div>
      {page && (
        <CommunityNetworks
          page={page}
          catalogue={catalogue}
          team={team}
          neighbourLabel={groupOf(kind, neighbours[0]?.other)?.label ?? neighbours[0]?.label ?? ""}
        />
      )}
      {isCommunity && !page && (
        <p class="notice">
          To keep this file small, only the best communities have their networks. <HowToAdd cluster={cluster} />
        </p>
      )}
    </>
  );
}
