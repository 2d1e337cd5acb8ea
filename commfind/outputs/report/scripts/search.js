// Finding communities by topic and by author, whatever the letter case, accents and word order.

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (query) =>
  folded(query)
    .split(/[\s,;.]+/)
    .filter(Boolean);

/** A word matches at the start of a word, or anywhere in a script without spaces. A number matches whole. */
function matcher(words) {
  const escaped = (word) => word.replace(/[\\^$*+?()[\]{}|]/g, "\\$&");
  const patterns = words.map(
    (word) =>
      new RegExp(`${/^\w/.test(word) ? "(?<![a-z0-9])" : ""}${escaped(word)}${/^\d+$/.test(word) ? "(?!\\d)" : ""}`),
  );
  return (text) => patterns.every((pattern) => pattern.test(text));
}

function topicOf(community) {
  const titles = community.articles.map((article) => article.title);
  return (community.topic ??= folded([community.label, community.keywords, ...titles].join(" ")));
}

/** The matching authors, best cited first, and for each matching community those of them who write in it. */
async function search(query) {
  const words = wordsOf(query);
  if (!words.length) return null;
  const matches = matcher(words);
  const found = new Map();
  for (const community of communities) {
    if (matches(topicOf(community)) || words[0] === `${community.cluster}`) found.set(community, []);
  }
  const { authors, membershipsOf } = await loadAuthors();
  const named = authors.filter((author) => matches((author.folded ??= folded(authorName(author)))));
  named.sort((a, b) => b.citations - a.citations);
  for (const author of named) {
    for (const { community } of membershipsOf(author)) {
      if (!found.has(community)) found.set(community, []);
      found.get(community).push(author);
    }
  }
  return { authors: named, communities: found };
}
