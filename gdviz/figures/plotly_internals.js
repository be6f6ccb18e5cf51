// All that gdviz uses of Plotly's private interface. A browser test compares its pictures with fresh ones.

const isAllDrawn = (plot) => plot._fullData.every(({ visible }) => visible);

// Give scatter traces new points. This is the last stage of Plotly.animate, whose earlier stages
// check every trace and axis again, and take longer than a frame lasts.
function movePoints(plot, changes) {
  const { data, calcdata, _fullData, _fullLayout } = plot;
  for (const [index, { line, ...points }] of changes) {
    Object.assign(data[index], points, line && { line });
    const trace = Object.assign(_fullData[index], points, { _length: data[index].x.length });
    if (line) Object.assign(trace.line, line);
    calcdata[index] = trace._module.calc(plot, trace);
    Object.assign(calcdata[index][0], { trace, t: {} });
  }
  const indices = changes.map(([index]) => index);
  if (!indices.length) return;
  for (const module of _fullLayout._basePlotModules) module.plot(plot, indices, { duration: 0 });
}

// An axis as it is drawn: its two ends in pixels from the plot's corner, and the way between pixels and values.
function ruler(plot, letter, panel) {
  const axis = plot._fullLayout[axisName(`${letter}axis`, panel)];
  if (!axis?._length) return null;
  const [from, to] = [axis._offset, axis._offset + axis._length];
  const within = (pixel) => Math.min(Math.max(pixel, from), to);
  return { from, to, pixelOf: (value) => within(from + axis.d2p(value)), valueAt: (pixel) => axis.p2d(within(pixel) - from) };
}

