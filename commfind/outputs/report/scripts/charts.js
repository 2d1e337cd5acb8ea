// Charts, drawn by BokehJS. It is started only after the text of a view has been painted.

const loadBokeh = once(async () => {
  await new Promise((resolve) => setTimeout(resolve, 30));
  document.head.append(h("script", {}, byId("chart-library").textContent));
  return window.Bokeh;
});

const TOUCH = matchMedia("(hover: none)").matches;
const FONT = getComputedStyle(document.body).fontFamily;
const charts = new Map();

/** Replace the chart in `box`. `draw` adds the marks to a figure, and gives a function that finds the item at a pointer. */
async function chart(box, description, options, draw) {
  const Bokeh = await loadBokeh();
  if (!box.offsetWidth) return;
  const frame = { width: box.clientWidth, height: box.clientHeight, min_border: 0, outline_line_color: null };
  const figure = Bokeh.Plotting.figure({ ...frame, tools: [], toolbar_location: null, ...options });
  const itemAt = draw(figure);
  const tell = (pointer) => {
    const item = itemAt(pointer),
      { left, top } = box.getBoundingClientRect();
    box.classList.toggle("on-link", Boolean(item?.href));
    item ? showTooltip(left + pointer.sx, top + pointer.sy, item) : hideTooltip();
    return item;
  };
  let touched;
  figure.on_event("mousemove", tell);
  figure.on_event("mouseleave", () => TOUCH || hideTooltip());
  figure.on_event("tap", (pointer) => {
    // Without a mouse, the first tap says who it is and the second follows the link.
    const item = tell(pointer);
    if (item?.href && (!TOUCH || item === touched)) location.hash = item.href;
    touched = item;
  });
  discardChart(box);
  const shown = Bokeh.Plotting.show(figure, box.appendChild(h("div")));
  charts.set(box, shown);
  const drawn = await shown;
  await drawn.ready;
  if (charts.get(box) === shown) Object.assign(box, { role: "img", ariaLabel: description });
}

function discardChart(box) {
  charts.get(box)?.then(async (view) => {
    await view.ready;
    const owner = view.model.document;
    for (const root of [...owner.views_manager]) root.remove();
    Bokeh.documents.splice(Bokeh.documents.indexOf(owner), 1);
  });
  charts.delete(box);
  fill(box);
}

function showTooltip(x, y, { title, detail }) {
  const tip = fill(byId("tooltip"), shortened(title, 220), h("small", {}, detail));
  tip.hidden = false;
  tip.style.left = "0";
  tip.style.left = `${Math.max(4, Math.min(x + 14, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${y + tip.offsetHeight + 24 > innerHeight ? y - tip.offsetHeight - 12 : y + 16}px`;
}

function hideTooltip() {
  byId("tooltip").hidden = true;
}

function drawYears(box, [years, counts]) {
  const ranges = { x_range: [years[0] - 0.7, years.at(-1) + 0.7], y_range: [0, 1.08 * Math.max(...counts)] };
  const description = `Articles by year, from ${years[0]} to ${years.at(-1)}`;
  return chart(box, description, { ...ranges, min_border_top: 6, min_border_right: 12 }, (figure) => {
    figure.vbar({ x: years, top: counts, width: 0.8, fill_color: colour("teal"), line_color: null });
    figure.xgrid.grid_line_color = null;
    figure.ygrid.grid_line_color = colour("line");
    for (const axis of figure.axes) {
      const text = {
        major_label_text_font: FONT,
        major_label_text_font_size: "11px",
        major_label_text_color: colour("muted"),
      };
      axis.setv({ ...text, axis_line_color: null, major_tick_line_color: null, minor_tick_line_color: null });
      axis.ticker.setv({ min_interval: 1, desired_num_ticks: 4 });
    }
    return ({ x }) => {
      const i = years.indexOf(Math.round(x));
      return i < 0 ? null : { title: `${years[i]}`, detail: counted(counts[i], "article") };
    };
  });
}

function legend(entries) {
  const entry = ([name, shade]) => h("span", {}, h("i", { class: "dot", style: `background: ${shade}` }), name);
  return h("span", { class: "legend" }, entries.map(entry));
}

/** Draw into `box` when it comes near the screen, and again when its width changes. */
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
