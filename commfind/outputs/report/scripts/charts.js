// Drawing with Plotly, which is started only after the text of a view has been painted.

const loadPlotly = once(async () => {
  await new Promise((resolve) => setTimeout(resolve, 30));
  document.head.append(h("script", {}, byId("chart-library").textContent));
  return window.Plotly;
});

const RANGE = [-0.07, 1.07];

// Plotly reads tags and entities in its labels.
const literal = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

async function plot(box, traces, layout, tools, events = {}) {
  const Plotly = await loadPlotly();
  if (!box.offsetWidth) return;
  const font = { family: getComputedStyle(document.body).fontFamily, size: 11, color: colour("ink") };
  const shared = { font, showlegend: false, paper_bgcolor: "#fff", plot_bgcolor: "#fff", hovermode: "closest" };
  await Plotly.react(box, traces, { ...shared, ...layout, width: box.clientWidth, height: box.clientHeight }, {
    displaylogo: false,
    displayModeBar: tools.length ? "hover" : false,
    modeBarButtons: tools.length ? [tools] : false,
    showTips: false,
    toImageButtonOptions: { format: "svg", filename: "network" },
  });
  for (const [name, handler] of Object.entries(events)) {
    box.removeAllListeners(name);
    box.on(name, handler);
  }
}

function showTooltip({ clientX, clientY }, title, detail) {
  const tip = fill(byId("tooltip"), shortened(title, 220), h("small", {}, detail));
  tip.hidden = false;
  tip.style.left = "0";
  tip.style.left = `${Math.max(4, Math.min(clientX + 14, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${clientY + tip.offsetHeight + 24 > innerHeight ? clientY - tip.offsetHeight - 12 : clientY + 16}px`;
}

function hideTooltip() {
  byId("tooltip").hidden = true;
}

/** Marker widths whose areas follow `values`, smaller in a crowded network. */
function markerSizes(values) {
  const most = Math.max(1, ...values), largest = Math.min(26, Math.max(15, 260 / Math.sqrt(values.length)));
  return values.map((value) => largest * (0.27 + 0.73 * Math.sqrt(value / most)));
}

/** Labels for the first nodes that have room for one, each on the side where it hides least. */
function nodeLabels(box, nodes, { x, y }) {
  const [width, height] = [box.clientWidth, box.clientHeight];
  const pixel = (value, extent) => (extent * (value - RANGE[0])) / (RANGE[1] - RANGE[0]);
  const dots = nodes.map((node, i) => ({ x: pixel(x[i], width), y: pixel(y[i], height), w: node.size / 2, h: node.size / 2 }));
  const overlap = (a, b) => Math.abs(a.x - b.x) < a.w + b.w && Math.abs(a.y - b.y) < a.h + b.h;
  const [taken, labelled] = [[], []];
  return nodes.flatMap((node, i) => {
    if (!node.label || node.faded || taken.length >= Math.min(width / 34, 18)) return [];
    const text = shortened(node.label, 24), dot = dots[i], w = 2.8 * text.length + 3, h = 7;
    const sides = [[0, dot.h + h + 1], [0, -dot.h - h - 1], [dot.w + w + 1, 0], [-dot.w - w - 1, 0]]
      .map(([dx, dy]) => ({ x: Math.min(Math.max(dot.x + dx, w), width - w), y: dot.y + dy, w, h }))
      .filter((side) => side.y > h && side.y < height - h && ![dot, ...taken, ...labelled].some((other) => overlap(side, other)));
    if (!sides.length || taken.some((other) => overlap(dot, other))) return [];
    const hidden = (side) => dots.reduce((sum, other) => sum + (overlap(side, other) ? other.w ** 2 : 0), 0);
    const best = sides.reduce((a, b) => (hidden(b) < hidden(a) ? b : a));
    taken.push(best);
    labelled.push(dot);
    const place = { x: x[i], y: y[i], xshift: best.x - dot.x, yshift: best.y - dot.y };
    return [{ ...place, text: literal(text), showarrow: false, bgcolor: "rgba(255,255,255,0.78)", borderpad: 0 }];
  });
}

/** Lines in three strengths, since one trace has one width. */
function edgeTraces(links, { x, y }) {
  const most = links.reduce((max, link) => Math.max(max, link[2]), 1);
  const opacity = Math.min(0.4, Math.max(0.06, 5 / Math.sqrt(links.length + 1)));
  const traces = [0, 1, 2].map((level) => ({
    x: [],
    y: [],
    mode: "lines",
    hoverinfo: "skip",
    line: { width: 0.7 + 0.5 * level, color: `rgba(93,107,118,${Math.min(0.6, opacity * (1 + 0.4 * level))})` },
  }));
  for (const [a, b, weight] of links) {
    const trace = traces[Math.min(2, Math.floor((3 * Math.log(weight)) / Math.log(most + 1)))];
    trace.x.push(x[a], x[b], null);
    trace.y.push(y[a], y[b], null);
  }
  return traces;
}

/** Nodes have a size, colour, title and detail, and may have a label and a link. The first lie on top. */
async function drawNetwork(box, nodes, links, places) {
  const stacked = nodes.toReversed();
  const dots = {
    x: places.x.toReversed(),
    y: places.y.toReversed(),
    mode: "markers",
    hoverinfo: "none",
    marker: {
      size: stacked.map((node) => node.size),
      color: stacked.map((node) => node.colour),
      opacity: stacked.map((node) => (node.faded ? 0.15 : 0.95)),
      line: { width: 0.8, color: "#fff" },
    },
  };
  const touch = matchMedia("(hover: none)").matches;
  const layout = {
    margin: { t: 0, r: 0, b: 0, l: 0 },
    xaxis: { visible: false, range: [...RANGE] },
    yaxis: { visible: false, range: [...RANGE] },
    dragmode: touch ? false : "zoom",
    annotations: nodeLabels(box, nodes, places),
  };
  const tell = ({ event, points }) => {
    const node = stacked[points[0].pointNumber];
    showTooltip(event.changedTouches?.[0] ?? event, node.title, node.detail);
    return node;
  };
  const tools = touch ? [] : ["zoom2d", "pan2d", "resetScale2d", "toImage"];
  await plot(box, [...edgeTraces(links, places), dots], layout, tools, {
    plotly_hover: tell,
    plotly_unhover: hideTooltip,
    plotly_click: (click) => {
      const { href } = tell(click);
      if (href) location.hash = href;
    },
  });
}

function drawYears(box, [years, counts]) {
  const bars = { type: "bar", x: years, y: counts, marker: { color: colour("teal") }, hoverinfo: "none" };
  const wholeSteps = (span) => (span < 8 ? 1 : undefined);
  const layout = {
    margin: { t: 6, r: 4, b: 24, l: 30 },
    xaxis: { fixedrange: true, tickformat: "d", dtick: wholeSteps(years.at(-1) - years[0]) },
    yaxis: { fixedrange: true, gridcolor: colour("line"), zeroline: false, dtick: wholeSteps(Math.max(...counts)) },
  };
  return plot(box, [bars], layout, [], {
    plotly_hover: ({ event, points: [bar] }) => showTooltip(event, `${bar.x}`, counted(bar.y, "article")),
    plotly_unhover: hideTooltip,
  });
}

const legend = (entries) =>
  h("span", { class: "legend" }, entries.map(([name, shade]) => h("span", {}, h("i", { class: "dot", style: `background: ${shade}` }), name)));

/** Draw into `box` when it comes into sight, and again when its width changes. */
function whenSeen(box, draw) {
  let width = 0;
  const resized = new ResizeObserver(() => {
    if (box.offsetWidth && box.offsetWidth !== width) draw(box);
    width = box.offsetWidth || width;
  });
  const seen = (entries) => entries.some((entry) => entry.isIntersecting) && resized.observe(box);
  new IntersectionObserver(seen, { rootMargin: "1500px" }).observe(box);
  return box;
}
