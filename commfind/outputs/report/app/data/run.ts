// The run and its listed groups. Every page needs these, so they are unpacked at once.

import { hasPart, part, rows } from "./parts.ts";
import { type GroupRow, KINDS, type Kind, type Maybe, type Named, type PortfolioShare } from "./types.ts";

export interface Group extends GroupRow {
  kind: Kind;
  leaders: Named[];
  portfolio?: PortfolioShare;
}

const [facts, packed] = await Promise.all([part("about"), part("groups")]);
export const about = facts;
export const corpusYears = rows(about.years);
export const communityLinks = rows(packed.community?.links);
export const portfolio = hasPart("portfolio") ? await part("portfolio") : undefined;

const support = new Map(rows(portfolio?.supported).map((one) => [one.person, one.portfolio_articles]));
/** How many articles of the portfolio a Tier 1 author wrote. */
export const supportFor = (person: number) => support.get(person) ?? 0;

function groupsOf(kind: Kind): Map<number, Group> {
  const shares = new Map(rows(portfolio?.groups[kind]).map((share) => [share.cluster, share]));
  const listed = rows(packed[kind]?.rows).map(
    (row): Group => ({ ...row, kind, leaders: [], portfolio: shares.get(row.cluster) }),
  );
  const byNumber = new Map(listed.map((group) => [group.cluster, group]));
  for (const leader of rows(packed[kind]?.leaders)) byNumber.get(leader.cluster)?.leaders.push(leader);
  return byNumber;
}

const numbered = { area: groupsOf("area"), topic: groupsOf("topic"), community: groupsOf("community") };

/** The kinds that the run has, from the broadest down. It may have communities, and none of them in the size range. */
export const kinds = KINDS.filter((kind) => kind in packed);
export const hasKind = (kind: Kind) => kinds.includes(kind);
export const listed = (kind: Kind) => [...numbered[kind].values()];
export const groupOf = (kind: Kind, number: Maybe<number>) => (number == null ? undefined : numbered[kind].get(number));

/** Whether the run has a group with this number, be it listed or not. */
export const exists = (kind: Kind, number: number) =>
  about.kinds[kind].spans.some(([first, last]) => first <= number && number <= last);

/** The topic that a community mostly lies in, or the area of a topic. */
export const parentOf = (group: Group) => groupOf("topic", group.topic) ?? groupOf("area", group.area);

export const areaOf = (group: Group): Maybe<number> =>
  group.kind === "area" ? group.cluster : (group.area ?? groupOf("topic", group.topic)?.area);
