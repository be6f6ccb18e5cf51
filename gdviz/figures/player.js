// Draws a chart in place, and steps through its frames. Every number comes ready from Python.

const NARROW = 720; // pixels
const CONFIG = { displayModeBar: false, showTips: false, scrollZoom: false, showSendToCloud: false };
const DATA = ["x", "y", "text", "customdata"];
const PARTS = `
  <div class="gdviz-plot" role="img"></div>
  <div class="gdviz-controls" hidden>
    <button type="button" class="gdviz-play">Play</button>
    <input type="range" min="0" step="1">
    <span class="gdviz-jumps" role="group" aria-label="Jump to"></span>
    <div class="gdviz-readout"></div>
  </div>`;

const pick = (object, keep) => Object.fromEntries(Object.entries(object).filter(([key]) => keep(key)));
const rangesOf = (layout) =>
  Object.fromEntries(Object.entries(layout).flatMap(([axis, { range }]) => (range ? [[`${axis}.range`, [...range]]] : [])));

class Player {
  constructor(root) {
    this.root = root;
    root.classList.add("gdviz-player");
    root.innerHTML = PARTS;
    [this.plot, this.controls] = root.children;
    [this.button, this.scrubber, this.jumps, this.readout] = this.controls.children;
    this.button.onclick = () => (this.playing ? this.pause() : this.play());
    this.scrubber.oninput = () => this.seek(Number(this.scrubber.value));
    this.resizes = new ResizeObserver(() => this.figure && this.width !== root.clientWidth && this.draw());
    this.resizes.observe(root);
  }

  // Show a figure, given as JSON. The same figure again leaves the frame and the playing as they are.
  async show(json) {
    const isNew = json !== this.json;
    if (isNew) {
      this.pause();
      this.json = json;
      this.figure = JSON.parse(json);
      const { chart, values, shown } = this.figure;
      this.moving = chart.traces.flatMap((trace, index) => (trace.track ? [index] : []));
      this.plot.ariaLabel = chart.description;
      this.controls.hidden = !values;
      if (values) this.setControls(shown < 0 ? values.length + shown : shown);
    }
    if (isNew || this.colour !== getComputedStyle(this.root).color) await this.draw();
  }

  setControls(frame) {
    const { values, scrubber, jumps } = this.figure;
    this.scrubber.max = values.length - 1;
    this.scrubber.ariaLabel = scrubber;
    const buttons = Object.entries(jumps).map(([label, target]) => {
      const onclick = () => this.seek(target);
      return Object.assign(document.createElement("button"), { textContent: label, value: target, onclick });
    });
    this.jumps.replaceChildren(...buttons);
    this.mark(frame);
  }

  draw() {
    const { traces, layout, narrow } = this.figure.chart;
    const { color, fontFamily } = getComputedStyle(this.root);
    [this.colour, this.width] = [color, this.root.clientWidth];
    if (!this.width) return;
    const fitted = structuredClone({ ...layout, ...(this.width < NARROW ? narrow : {}), width: this.width });
    Object.assign(fitted.font, { color, family: fontFamily });
    const data = traces.map(({ track, ...trace }) => ({ ...trace, ...this.pose(track) }));

    // New points and new ranges take a fraction of the time of a new chart, so the rest stays if it can.
    const looks = data.map((trace) => pick(trace, (key) => !DATA.includes(key)));
    const scenery = JSON.stringify([fitted, looks], (key, value) => (key === "range" ? true : value));
    const canStay = scenery === this.scenery && isAllDrawn(this.plot);
    const isMovable = data.every(({ type, x }) => type === "scatter" && x.length);
    const [before, ranges] = [this.ranges, rangesOf(fitted)];
    Object.assign(this, { scenery, ranges });
    if (!canStay || !isMovable) return Plotly.react(this.plot, data, fitted, CONFIG);

    movePoints(this.plot, data.map((trace, index) => [index, pick(trace, (key) => DATA.includes(key))]));
    const moved = Object.keys(ranges).filter((key) => `${ranges[key]}` !== `${before[key]}`);
    const panel = (key) => key.slice(1); // a panel's x and y go together, as their scales may be tied
    const changes = pick(rangesOf(fitted), (key) => moved.map(panel).includes(panel(key)));
    if (moved.length) return Plotly.relayout(this.plot, changes);
  }

  // A moving trace's attributes in the current frame.
  pose(track = {}) {
    return Object.fromEntries(Object.entries(track).map(([key, values]) => [key, values[this.frame]]));
  }

  mark(frame) {
    this.frame = this.scrubber.value = frame;
    this.root.dataset.frame = this.figure.values[frame];
    this.readout.textContent = this.scrubber.ariaValueText = this.figure.readouts[frame];
    for (const button of this.jumps.children) button.ariaPressed = Number(button.value) === frame;
  }

  move(frame) {
    this.mark(frame);
    movePoints(this.plot, this.moving.map((index) => [index, this.pose(this.figure.chart.traces[index].track)]));
  }

  seek(frame) {
    this.pause();
    this.move(frame);
  }

  play() {
    const { holds } = this.figure;
    if (this.frame === holds.length - 1) this.move(0);
    this.button.textContent = "Pause";
    let due = performance.now() + holds[this.frame];
    const tick = (now) => {
      if (this.frame === holds.length - 1) return this.pause();
      if (now > due - 6) {
        this.move(this.frame + 1);
        due = now + holds[this.frame];
      }
      this.playing = requestAnimationFrame(tick);
    };
    this.playing = requestAnimationFrame(tick);
  }

  autoplay() {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.play();
  }

  pause() {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    this.button.textContent = "Play";
  }

  close() {
    this.pause();
    this.resizes.disconnect();
    Plotly.purge(this.plot);
  }
}
