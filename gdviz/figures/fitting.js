// Fits a chart to the room that it has.

const NARROW = 560; // pixels, below which the panels of a still chart are stacked
const ROOMY = { width: 800, height: 290 }; // what a row of panels needs with type of its usual size
const STAGE = { width: 760, height: 470 }; // a larger stage is magnified, with its type
const LABELLED = { width: 235, height: 190 }; // a smaller panel is a thumbnail, with no axes
const MARGINS = {
  large: { left: 58, right: 12, top: 40, bottom: 45, type: 13 },
  small: { left: 54, right: 10, top: 38, bottom: 41, type: 11 },
  thumbnail: { left: 6, right: 6, top: 6, bottom: 6 },
};
const LETTER = 0.45; // its width, as a share of its size. A long title shrinks to the length of its axis
const GAP = 8;
const LOWEST = 215; // pixels. A lower picture on a phone has room for only one panel
const LONGEST = 2.2; // times its other side. A longer panel would reach past its contours

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const pick = (object, keep) => Object.fromEntries(Object.entries(object).filter(([key]) => keep(key)));
const axisName = (letter, panel) => (panel ? `${letter}${panel + 1}` : letter);
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

// The traces and the layout, the factor by which to magnify them, and the box of each panel that is not large.
// `order` has the panels, the large one first. They are in a row if they fit, unless they must fill the room.
function fitted(chart, { width, height, order, fills }) {
  const { traces, layout, narrow } = chart;
  if (fills) {
    const zoom = Math.max(Math.min(width / STAGE.width, height / STAGE.height), 1);
    return { ...staged(chart, order, width / zoom, Math.max(height / zoom, 150)), zoom };
  }
  if (!narrow.height && width < ROOMY.width) return { ...staged(chart, order, width, clamp(width < NARROW ? 330 : 260, height, 420)), zoom: 1 };
  if (width < NARROW) return { traces, layout: { ...layout, ...narrow, width }, zoom: 1, boxes: [] };
  const zoom = Math.min(width / ROOMY.width, 1);
  const size = { width: width / zoom, height: Math.min(Math.max(height / zoom, ROOMY.height), layout.height) };
  return { traces, layout: { ...layout, ...size }, zoom, boxes: [] };
}

// The small panels go beside the large one, or under it.
function boxesOf([large, ...small], width, height) {
  if (!small.length || (width < NARROW && height < LOWEST)) {
    const fitting = { width: Math.min(width, LONGEST * height), height: Math.min(height, LONGEST * width) };
    return [{ panel: large, left: (width - fitting.width) / 2, top: 0, ...fitting }];
  }
  const share = (length) => (length + GAP) / small.length - GAP;
  if (width > (width < NARROW ? 1.7 : 1.25) * height) {
    const left = Math.min(0.62 * width, LONGEST * height);
    const each = { left: left + GAP, width: width - left - GAP, height: Math.min(share(height), width - left) };
    const top = (height + GAP - small.length * (each.height + GAP)) / 2;
    const beside = small.map((panel, at) => ({ panel, top: top + at * (each.height + GAP), ...each }));
    return [{ panel: large, left: 0, top: 0, width: left, height }, ...beside];
  }
  const top = height - (height < 600 ? 0.22 : 0.35) * height;
  const each = { top, width: Math.min(share(width), 0.55 * width), height: height - top };
  const left = (width + GAP - small.length * (each.width + GAP)) / 2;
  const under = small.map((panel, at) => ({ panel, left: left + at * (each.width + GAP), ...each }));
  return [{ panel: large, left: 0, top: 0, width, height: top - GAP / 2 }, ...under];
}

function staged(chart, order, width, height) {
  const layout = { ...pick(chart.layout, (key) => !key.includes("axis")), width, height, annotations: [], images: [] };
  layout.margin = { l: 0, r: 0, t: 0, b: 0, autoexpand: false };
  const boxes = boxesOf(order, width, height);
  const traces = boxes.flatMap((box, at) => {
    box.size = !at ? "large" : box.width < LABELLED.width || box.height < LABELLED.height ? "thumbnail" : "small";
    const { left, right, top, bottom, type } = MARGINS[box.size];
    const domains = {
      xaxis: [(box.left + left) / width, (box.left + box.width - right) / width],
      yaxis: [1 - (box.top + box.height - bottom) / height, 1 - (box.top + top) / height],
    };
    for (const [side, domain] of Object.entries(domains)) {
      const axis = chart.layout[axisName(side, box.panel)];
      const length = (domain[1] - domain[0]) * (side === "xaxis" ? width : height);
      const title = { ...axis.title, font: { size: clamp(8, Math.floor(length / (LETTER * axis.title.text.length)), type) } };
      const lettering = type ? { tickfont: { size: type - 1 }, title } : { visible: false };
      layout[axisName(side, box.panel)] = { ...axis, ...lettering, domain };
    }
    const x = axisName("x", box.panel);
    const isOwn = ({ xref }) => xref.split(" ")[0] === x;
    const headings = type ? chart.layout.annotations.filter(isOwn) : [];
    layout.annotations.push(...headings.map((each) => ({ ...each, font: { size: type - 1 }, xshift: 8 - left, yshift: 4 })));
    layout.images.push(...chart.layout.images.filter(isOwn));
    const own = chart.traces.filter(({ xaxis }) => xaxis === x);
    return at ? own.filter(({ name }) => name !== "earlier").map((trace) => shrunk(trace, box.size)) : own;
  });
  return { traces, layout, boxes: boxes.slice(1) };
}

// The same trace gives the same object, so that the player can tell what has not changed.
const SHRUNK = { small: { scale: 0.75, known: new WeakMap() }, thumbnail: { scale: 0.5, known: new WeakMap() } };

function shrunk(trace, size) {
  const { scale, known } = SHRUNK[size];
  if (!known.has(trace)) {
    const { line, marker, text } = trace;
    const scaled = (length) => (Array.isArray(length) ? length.map(scaled) : scale * length);
    known.set(trace, {
      ...trace,
      ...(line && { line: { ...line, width: scaled(line.width) } }),
      ...(marker && { marker: { ...marker, size: scaled(marker.size), line: { ...marker.line, width: scaled(marker.line.width) } } }),
      ...(text && size === "thumbnail" && { text: text.map(() => "") }),
    });
  }
  return known.get(trace);
}

