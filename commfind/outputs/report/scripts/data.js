// The report's data, unpacked when first needed.

async function unpack(name) {
  const text = atob(byId(`data-${name}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

/** Rows from a table that is stored column by column. */
function records(columns) {
  const names = Object.keys(columns);
  return columns[names[0]].map((_, i) => {
    const row = {};
    for (const name of names) row[name] = columns[name][i];
    return row;
  });
}

/** [source, target, weight] rows from those three columns. Without weights, each is 1. */
const edges = ([sources, targets, weights]) => sources.map((source, i) => [source, targets[i], weights?.[i] ?? 1]);

function once(make) {
  let made;
  return () => (made ??= make());
}

const listing = await unpack("listing");
const communities = records(listing.communities);
const communityOf = new Map(communities.map((community) => [community.cluster, community]));
for (const part of ["articles", "leaders", "scores"]) {
  for (const community of communities) community[part] = [];
  for (const row of records(listing[part])) communityOf.get(row.cluster)?.[part].push(row);
}

const hasPage = (cluster) => byId(`data-page-${cluster}`) !== null;

const loadAuthors = once(async () => {
  const index = await unpack("authors");
  const authors = records(index.authors);
  let start = 0;
  authors.forEach((author, i) => {
    author.start = start;
    author.end = start += index.counts[i];
  });
  const { cluster, tier, articles } = index.memberships;
  const membershipsOf = (author) =>
    cluster.slice(author.start, author.end).map((number, i) => ({
      community: communityOf.get(number),
      tier: tier[author.start + i],
      articles: articles[author.start + i],
    }));
  return { authors, membershipsOf };
});
