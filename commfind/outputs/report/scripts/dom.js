// Building the page. Strings only ever become text nodes, so no title or name is read as HTML.

function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

const byId = (id) => document.getElementById(id);
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const joined = (items, separator) => items.flatMap((item, i) => (i ? [separator, item] : [item]));

function shortened(text, most) {
  const characters = [...text];
  const start = characters.slice(0, most - 1).join("");
  return characters.length > most ? `${start.trim()}…` : text;
}

const formats = [0, 1, 2, 3].map(
  (digits) => new Intl.NumberFormat("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits }),
);
const number = (value, digits = 0) => (value == null ? "–" : formats[digits].format(value));
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

const badge = (text) => h("span", { class: `badge ${text.toLowerCase().replaceAll(" ", "-")}` }, text);
const tierName = (tier) => (tier ? `Tier ${tier}` : "No tier");
const action = (text, onclick) => h("button", { type: "button", class: "link", onclick }, text);
const card = (title, caption, ...body) =>
  h("div", { class: "card" }, h("h2", {}, title), caption ? h("p", { class: "fine" }, caption) : null, body);

const communityHref = (cluster) => `#/community/${cluster}`;
const authorHref = (author) => `#/author/${encodeURIComponent(author.author_id)}`;
const authorName = (author) => author.author_name ?? author.author_id;
const authorLink = (author, style) => h("a", { href: authorHref(author), class: style }, authorName(author));
const articleName = (article) => article.title ?? `Article ${article.article_id}`;

function articleLink(article) {
  if (!article.doi) return articleName(article);
  const href = `https://doi.org/${encodeURIComponent(article.doi).replaceAll("%2F", "/")}`;
  return h("a", { href, target: "_blank", rel: "noreferrer" }, articleName(article));
}

/** A table from [heading, cell of a row, class] columns. */
function table(columns, rows) {
  const cells = (row) => columns.map(([, cell, style]) => h("td", { class: style }, cell(row)));
  const headings = columns.map(([heading, , style]) => h("th", { class: style }, heading));
  const line = (row) => h("tr", {}, cells(row));
  const head = h("tr", {}, headings);
  const body = h("tbody", {}, rows.map(line));
  return h("div", { class: "scroller" }, h("table", { class: "plain" }, h("thead", {}, head), body));
}

/** The first items as `draw` shows them, and a button for the rest. */
function expandable(items, first, draw) {
  const box = h("div");
  const more = h(
    "div",
    { class: "more" },
    action(`Show all ${number(items.length)}`, () => fill(box, draw(items))),
  );
  return fill(box, draw(items.slice(0, first)), items.length > first && more);
}
