// Fits a chart to the room that it has.

const NARROW = 560; // pixels, below which the panels are stacked
const ROOMY = { width: 800, height: 290 }; // what a row of panels needs with type of its usual size

const pick = (object, keep) => Object.fromEntries(Object.entries(object).filter(([key]) => keep(key)));
const axisName = (letter, panel) => (panel ? `${letter}${panel + 1}` : letter);

// The traces and the layout, and the factor by which to magnify them. A lecture fills the room.
function fitted(chart, { width, height, isPresenting, enlarged }) {
  const isAlone = enlarged !== null;
  const { traces, layout } = isAlone ? alone(chart, enlarged) : chart;
  if (width < NARROW) return { traces, layout: { ...layout, ...(isAlone ? {} : chart.narrow), width }, zoom: 1 };
  const zoom = Math.min(width / ROOMY.width, isPresenting ? Math.max(height / ROOMY.height, 1) : 1);
  const tallest = isPresenting ? (isAlone ? 0.75 : 0.6) * (width / zoom) : layout.height;
  const size = { width: width / zoom, height: Math.min(Math.max(height / zoom, ROOMY.height), tallest) };
  return { traces, layout: { ...layout, ...size }, zoom };
}

function alone({ traces, layout }, panel) {
  const x = axisName("x", panel);
  const axes = ["xaxis", "yaxis"].map((side) => axisName(side, panel));
  const isOwn = ({ xref }) => xref.split(" ")[0] === x;
  return {
    traces: traces.filter(({ xaxis }) => xaxis === x),
    layout: {
      ...pick(layout, (key) => !key.includes("axis")),
      ...Object.fromEntries(axes.map((axis) => [axis, { ...layout[axis], domain: [0, 1] }])),
      annotations: layout.annotations.filter(isOwn),
      images: layout.images.filter(isOwn),
    },
  };
}

