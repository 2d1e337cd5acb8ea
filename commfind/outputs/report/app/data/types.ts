// The parts of data that commfind/outputs/report/*.py packs into the page. Names are those of the stored tables.

/** A table as one list for each column. A column without any value is absent. */
export type Columns<Row> = { [Name in keyof Row]?: Row[Name][] };
/** A value that the run may lack. */
export type Maybe<Value> = Value | null | undefined;

export const KINDS = ["area", "topic", "community"] as const;
export type Kind = (typeof KINDS)[number];
export const ROLES = ["institution", "country", "funder", "journal"] as const;
export type Role = (typeof ROLES)[number];
export type Stage = "selected" | "convergent" | "in range" | "too large" | "out of range";
export type Growth = "emerging" | "steady" | "fading";

export interface About {
  title: string;
  version: string;
  finished: string;
  synthetic: string | null;
  records: number;
  /** The records, and any works without a record that the graph keeps. */
  articles: number;
  placed: number;
  people: number;
  years: Columns<{ year: number; records: number }>;
  kinds: Record<Kind, { count: number; spans: [number, number][] }>;
  roles: Partial<Record<Role, { known: number; count: number }>>;
  funnel: { step: string; clusters: number | null; articles: number; share: number }[];
  advice: string;
  sizes: [number, number];
  twoMethods: boolean;
  fractionalRank: boolean;
  topPercent: number;
  mapCommunities: number;
  scoreNames: Record<number, string>;
  numberLink: string | null;
}

export interface GroupRow {
  cluster: number;
  label: string;
  size: number;
  keywords?: Maybe<string>;
  first_year?: Maybe<number>;
  median_year?: Maybe<number>;
  last_year?: Maybe<number>;
  growth?: Maybe<Growth>;
  growth_ratio?: Maybe<number>;
  recent_share?: Maybe<number>;
  earlier_share?: Maybe<number>;
  recent_from?: Maybe<number>;
  earlier_from?: Maybe<number>;
  coherence?: Maybe<number>;
  authors?: Maybe<number>;
  tier1?: Maybe<number>;
  area?: Maybe<number>;
  topics?: Maybe<number>;
  topic?: Maybe<number>;
  topic_share?: Maybe<number>;
  rank?: Maybe<number>;
  stage?: Maybe<Stage>;
  ienr?: Maybe<number>;
  conductance?: Maybe<number>;
  jaccard?: Maybe<number>;
  stability?: Maybe<number>;
  star?: Maybe<boolean>;
  x?: number;
  y?: number;
  radius?: number;
}

export interface Named {
  author_id: string;
  author_name?: Maybe<string>;
}

export interface GroupLink {
  cluster: number;
  other: number;
  citations: number;
  /** Given for an `other` that is not listed. */
  label?: Maybe<string>;
}

export type GroupsPart = Partial<
  Record<Kind, { rows: Columns<GroupRow>; leaders: Columns<Named & { cluster: number }>; links?: Columns<GroupLink> }>
>;

export interface Team {
  cluster: number;
  tier1: number;
  tier2: number;
  tier3: number;
  with_1_or_2_articles: number;
  with_5_or_more_articles: number;
  coauthor_groups: number;
  largest_group: number;
}

export interface LeadingOrganisation {
  cluster: number;
  role: Role;
  name: string;
  articles: number;
  known: number;
}

export interface OutsideWork {
  cluster: number;
  cited: string;
  work: string;
  citations: number;
}

export interface Score {
  cluster: number;
  score: Maybe<number>;
  keywords: Maybe<string>;
  relevance: Maybe<string>;
}

export interface DetailsPart {
  years: Columns<{ cluster: number; year: number; articles: number }>;
  neighbours: Columns<GroupLink>;
  works: Columns<OutsideWork>;
  organisations: Columns<LeadingOrganisation>;
  teams: Columns<Team>;
  scores?: Columns<Score>;
}

export interface Work {
  article_id: string;
  title?: Maybe<string>;
  year?: Maybe<number>;
  /** Absent where it equals the id. */
  doi?: Maybe<string>;
}

/** For each kind there is the article's group, and its rank, tier and citations within that group. */
export type ArticleRow = Work & {
  cited_by?: Maybe<number>;
  times_cited?: Maybe<number>;
  pagerank?: Maybe<number>;
  basis?: Maybe<string>;
} & Partial<Record<Kind | `${Kind}_${"rank" | "tier" | "citations"}`, Maybe<number>>>;

export interface PersonRow extends Named {
  articles: number;
  citations: number;
  pagerank?: Maybe<number>;
}

export interface Post {
  person: number;
  institution: number;
  first_year: Maybe<number>;
  last_year: Maybe<number>;
  articles: number;
}

/** `article`, `person`, `organisation` and `institution` are places in these tables. */
export interface CataloguePart {
  articles: Columns<ArticleRow>;
  people: Columns<PersonRow>;
  /** A printed name is given only where it is not the person's usual one. */
  bylines: Columns<{ article: number; person: number; printed_name: Maybe<string> }>;
  organisations: Record<
    Role,
    { rows: Columns<{ name: string; articles: number }>; ties: Columns<{ article: number; organisation: number }> }
  >;
  posts: Columns<Post>;
}

/** A person's standing in one group. The rows of a group come by rank. */
export interface Standing {
  cluster: number;
  person: number;
  tier: Maybe<number>;
  articles: number;
  citations: Maybe<number>;
  citations_from_others: Maybe<number>;
  last_year: Maybe<number>;
}

export interface DotRow {
  x: number;
  y: number;
  area: number;
  topic: number;
  year: Maybe<number>;
  country: Maybe<string>;
  in_portfolio?: boolean;
  article: Maybe<number>;
}

/** A node gives either its place in the catalogue or its own identity. */
export interface NodeRow {
  place: Maybe<number>;
  tier: Maybe<number>;
  citations: Maybe<number>;
}
export type ArticleNode = NodeRow & Work;
export type AuthorNode = NodeRow & Named & { articles: number; coauthor_group: number };

export interface NetworkView {
  nodes: number;
  allNodes: number;
  /** The sources, the targets and perhaps the weights. */
  edges: number[][];
  allEdges: number;
}

export interface PagePart {
  articles: Columns<ArticleNode>;
  authors: Columns<AuthorNode>;
  citations: NetworkView;
  authorCitations: NetworkView;
  coauthorships: NetworkView;
  neighbour: { size: number; citations: number; articles: Columns<ArticleNode>; edges: number[][] } | null;
}

export type Value = Maybe<string | number | boolean>;
export type Grid = { name: string; numeric: boolean; values: Value[]; texts: string[] }[];

export interface Exhibit {
  name: string;
  title: string;
  caption: string;
  svg: string | null;
  grid: Grid | null;
}

export interface PortfolioShare {
  cluster: number;
  articles: number;
  share: Maybe<number>;
  lift: Maybe<number>;
  /** The group is emerging, and has no article of the portfolio. */
  gap: boolean;
}

export interface PortfolioPart {
  name: string;
  size: number;
  share: number;
  known: number | null;
  notes: string[];
  /** The places of its articles in the catalogue. */
  articles: number[];
  groups: Partial<Record<Kind, Columns<PortfolioShare>>>;
  supported: Columns<{ person: number; portfolio_articles: number }>;
  missing: number;
  notFound: Grid;
}

export interface Change {
  kind: Kind;
  change: string;
  old: Maybe<number>;
  new: Maybe<number>;
  old_label: Maybe<string>;
  new_label: Maybe<string>;
  old_size: Maybe<number>;
  new_size: Maybe<number>;
  shared: Maybe<number>;
}

/** `cluster` is the older run's number for one who left, and the newer's for one who entered. */
export type LeaderChange = Named & { kind: Kind; cluster: number; change: "entered" | "left" };

export interface ChangesPart {
  notes: string[];
  notable: number;
  isWhole: boolean;
  groups: Columns<Change>;
  leaders: Columns<LeaderChange>;
}

export type Parts = {
  portfolio: PortfolioPart;
  changes: ChangesPart;
  about: About;
  groups: GroupsPart;
  catalogue: CataloguePart;
  dots: { steps: number; rows: Columns<DotRow> };
  evidence: Exhibit[];
  quality: { lines: string[]; notes: string[]; tables: { title: string; grid: Grid }[] };
  methods: { paragraphs: string[]; works: { text: string; doi: string }[]; settings: Grid };
} & Record<`details-${Kind}`, DetailsPart> &
  Record<`roles-${Kind}`, Columns<Standing>> &
  Record<`page-${number}`, PagePart>;
