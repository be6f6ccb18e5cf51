// All that gdviz uses of Plotly's private interface. A browser test compares its pictures with fresh ones.

const isAllDrawn = (plot) => plot._fullData.every(({ visible }) => visible);

// Give scatter traces new points. This is the last stage of Plotly.animate, whose earlier stages
// check every trace and axis again, and take longer than a frame lasts.
function movePoints(plot, changes) {
  const { data, calcdata, _fullData, _fullLayout } = plot;
  for (const [index, points] of changes) {
    Object.assign(data[index], points);
    const trace = Object.assign(_fullData[index], points, { _length: data[index].x.length });
    calcdata[index] = trace._module.calc(plot, trace);
    Object.assign(calcdata[index][0], { trace, t: {} });
  }
  const indices = changes.map(([index]) => index);
  for (const module of _fullLayout._basePlotModules) module.plot(plot, indices, { duration: 0 });
}

// The x and y of the first panel that are under a pointer.
function pointedAt(plot, { clientX, clientY }) {
  const [{ xaxis, yaxis }, { left, top }] = [plot._fullLayout, plot.getBoundingClientRect()];
  return [xaxis.p2d(clientX - left - xaxis._offset), yaxis.p2d(clientY - top - yaxis._offset)];
}

