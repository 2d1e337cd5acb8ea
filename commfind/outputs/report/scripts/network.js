// Drawing a network. Nodes have a size, colour, title and detail, and may have a label and a link.

const RANGE = [-0.06, 1.06];
const TOOLBAR_WIDTH = 30;

/** Dot widths whose areas follow `values`, smaller in a crowded network. */
function dotSizes(values) {
  const most = Math.max(1, ...values),
    largest = Math.min(26, Math.max(16, 220 / Math.sqrt(values.length)));
  return values.map((value) => largest * (0.27 + 0.73 * Math.sqrt(value / most)));
}

const overlap = (a, b) => Math.abs(a.x - b.x) < a.w + b.w && Math.abs(a.y - b.y) < a.h + b.h;

/** Labels for the first nodes that have room for one, each on the side where it hides least. */
function nodeLabels({ width, height }, nodes, { x, y }) {
  const pixel = (value, extent) => (extent * (value - RANGE[0])) / (RANGE[1] - RANGE[0]);
  const dots = nodes.map(({ size }, i) => ({
    x: pixel(x[i], width),
    y: pixel(y[i], height),
    w: size / 2,
    h: size / 2,
  }));
  const ruler = Object.assign(h("canvas").getContext("2d"), { font: `11px ${FONT}` });
  const [taken, labels] = [[], []];
  nodes.forEach((node, i) => {
    const dot = dots[i];
    if (!node.label || node.faded || labels.length >= (width * height) / 9000) return;
    if (labels.some((label) => overlap(dot, label.side))) return;
    const text = shortened(node.label.replace(/\s+/g, " "), 26),
      w = ruler.measureText(text).width / 2 + 2,
      h = 7;
    const sides = [
      [0, dot.h + h + 1],
      [0, -dot.h - h - 1],
      [dot.w + w + 1, 0],
      [-dot.w - w - 1, 0],
    ]
      .map(([dx, dy]) => ({ x: Math.min(Math.max(dot.x + dx, w), width - w), y: dot.y + dy, w, h }))
      .filter((side) => side.y > h && side.y < height - h && ![dot, ...taken].some((other) => overlap(side, other)));
    if (!sides.length) return;
    const hidden = (side) => dots.reduce((sum, other) => sum + (overlap(side, other) ? other.w ** 2 : 0), 0);
    const side = sides.reduce((a, b) => (hidden(b) < hidden(a) ? b : a));
    taken.push(side, dot);
    labels.push({ text, side, x: x[i], y: y[i], x_offset: side.x - dot.x, y_offset: dot.y - side.y });
  });
  const column = (name) => [name, labels.map((label) => label[name])];
  return Object.fromEntries(["text", "x", "y", "x_offset", "y_offset"].map(column));
}

function drawLinks(figure, nodes, links, { x, y }) {
  const most = links.reduce((max, link) => Math.max(max, link[2]), 2);
  const strengths = links.map((link) => Math.log(link[2]) / Math.log(most));
  const faintest = Math.min(0.5, Math.max(0.05, (0.65 * x.length) / links.length));
  figure.segment({
    x0: links.map(([a]) => x[a]),
    y0: links.map(([a]) => y[a]),
    x1: links.map(([, b]) => x[b]),
    y1: links.map(([, b]) => y[b]),
    line_color: colour("muted"),
    line_width: strengths.map((strength) => 0.8 + 1.6 * strength ** 2),
    line_alpha: links.map(
      ([a, b], i) => (faintest + 0.3 * strengths[i] ** 2) * (nodes[a].faded || nodes[b].faded ? 0.3 : 1),
    ),
  });
}

/** The node under the pointer, or close to it. */
function nodeAt(pointer, { width, height }, { x_range, y_range }, nodes, { x, y }) {
  const [across, up] = [width / (x_range.end - x_range.start), height / (y_range.end - y_range.start)];
  const gaps = nodes.map((node, i) => Math.hypot((x[i] - pointer.x) * across, (y[i] - pointer.y) * up) - node.size / 2);
  const least = Math.min(...gaps);
  return least < (TOUCH ? 14 : 5) ? nodes[gaps.indexOf(least)] : null;
}

/** The first nodes lie on top. */
function drawNetwork(box, nodes, links, places) {
  const toolbar = TOUCH ? {} : { tools: "pan,zoom_in,zoom_out,reset,save", toolbar_location: "right" };
  const options = { x_range: RANGE, y_range: RANGE, x_axis_type: null, y_axis_type: null, ...toolbar };
  const frame = { width: box.clientWidth - (TOUCH ? 0 : TOOLBAR_WIDTH), height: box.clientHeight };
  const description = `A network of ${counted(nodes.length, "node")} and ${counted(links.length, "link")}`;
  return chart(box, description, options, (figure) => {
    const stacked = [...nodes].reverse();
    figure.toolbar.setv({ logo: null, autohide: true });
    drawLinks(figure, nodes, links, places);
    figure.scatter({
      x: [...places.x].reverse(),
      y: [...places.y].reverse(),
      size: stacked.map((node) => node.size),
      fill_color: stacked.map((node) => node.colour),
      fill_alpha: stacked.map((node) => (node.faded ? 0.15 : 0.95)),
      line_color: "#fff",
      line_width: 0.8,
    });
    const type = {
      text_font: FONT,
      text_font_size: "11px",
      text_color: colour("ink"),
      text_align: "center",
      text_baseline: "middle",
    };
    figure.text({
      ...nodeLabels(frame, nodes, places),
      ...type,
      background_fill_color: "#fff",
      background_fill_alpha: 0.78,
      padding: 1,
    });
    return (pointer) => nodeAt(pointer, frame, figure, nodes, places);
  });
}
