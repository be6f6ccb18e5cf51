// Draws a chart in place, and steps through its frames. Every number comes ready from Python.

const CONFIG = { displayModeBar: false, showTips: false, scrollZoom: false, showSendToCloud: false };
const DATA = ["x", "y", "text", "customdata", "line"];
const PARTS = `
  <div class="gdviz-room">
    <div class="gdviz-stage"><div class="gdviz-plot" role="img"></div><div class="gdviz-enlargers"></div></div>
  </div>
  <div class="gdviz-controls" hidden>
    <button type="button" class="gdviz-play">Play</button>
    <input type="range" min="0" step="1">
    <span class="gdviz-jumps" role="group" aria-label="Jump to"></span>
    <div class="gdviz-status gdviz-working" hidden></div>
    <div class="gdviz-status"><div class="gdviz-readout"></div><strong class="gdviz-word"></strong></div>
  </div>`;

const rangesOf = (layout) =>
  Object.fromEntries(Object.entries(layout).flatMap(([axis, { range }]) => (range ? [[`${axis}.range`, [...range]]] : [])));

// A double click counts once. Its second half could undo the first, or land on a button that has just come up.
const once = (act) => (event) => event.detail === 2 || act();

class Player {
  // `spareHeight` gives the pixels that the whole player may take. With `fills`, it takes them all.
  constructor(root, { spareHeight = () => Infinity, fills = false } = {}) {
    Object.assign(this, { root, spareHeight, fills, order: null });
    root.classList.add("gdviz-player");
    root.innerHTML = PARTS;
    [this.room, this.controls] = root.children;
    [this.stage] = this.room.children;
    [this.plot, this.enlargers] = this.stage.children;
    [this.button, this.scrubber, this.jumps, this.working, this.status] = this.controls.children;
    [this.readout, this.word] = this.status.children;
    this.button.onclick = () => (this.playing ? this.pause() : this.play());
    this.scrubber.oninput = () => this.seek(Number(this.scrubber.value));
    this.resizes = new ResizeObserver(() => this.refit());
    this.resizes.observe(root);
  }

  // Show a figure, given as JSON.
  show(json) {
    const figure = json === this.json ? this.figure : JSON.parse(json);
    this.json = json;
    return this.present(figure);
  }

  // The same figure again leaves the frame and the playing as they are. A glimpse has only one frame.
  async present(figure) {
    if (figure === this.figure) return this.refit();
    this.pause();
    this.figure = figure;
    const { chart, values, workings = [], verdict, word, is_glimpse = false } = figure;
    this.plot.ariaLabel = chart.description;
    this.say(is_glimpse && verdict ? { verdict, word } : { verdict: "", word: "" });
    this.working.hidden = !workings.length;
    this.controls.hidden = !values;
    for (const control of [this.button, this.scrubber, this.jumps]) control.inert = is_glimpse;
    if (is_glimpse) {
      this.scrubber.value = values[0] ? this.scrubber.max : 0;
      this.mark(0);
    } else {
      if (values) this.setControls();
      this.measure();
    }
    await this.draw();
  }

  // The page's styles depend on this, so it is touched only when it changes.
  say({ verdict, word }) {
    if (word === this.word.textContent && verdict === this.word.dataset.verdict) return;
    [this.word.dataset.verdict, this.word.textContent] = [verdict, word];
  }

  // Whether the room or the theme has changed.
  measure() {
    const { color, fontFamily } = getComputedStyle(this.root);
    const height = 10 * Math.floor((this.spareHeight() - this.controls.offsetHeight) / 10);
    const before = JSON.stringify(this.setting);
    this.setting = { width: this.root.clientWidth, height, font: { color, family: fontFamily } };
    return JSON.stringify(this.setting) !== before;
  }

  refit() {
    if (this.figure && !this.figure.is_glimpse && this.measure()) return this.draw();
  }

  // That of the figure's own step, or else the last.
  get firstFrame() {
    const { values, step } = this.figure;
    return values.findLastIndex((value) => value <= (step ?? Infinity));
  }

  setControls() {
    const { values, scrubber, jumps } = this.figure;
    this.root.classList.toggle("gdviz-still", values.length === 1);
    this.scrubber.max = values.length - 1;
    this.scrubber.ariaLabel = scrubber;
    const buttons = Object.entries(jumps).map(([label, target]) => {
      const onclick = () => this.seek(target);
      return element("button", { textContent: label, value: target, onclick });
    });
    this.jumps.replaceChildren(...buttons);
    this.mark(this.firstFrame);
  }

  async draw() {
    if (!this.setting.width) return;
    const { chart } = this.figure;
    const room = { ...this.setting, fills: this.fills, order: this.order ?? [...chart.panels.keys()] };
    const { traces, layout, zoom, boxes } = fitted(chart, room);
    const ringless = boxes.filter(({ size }) => this.fills || size === "thumbnail").map(({ panel }) => panel);
    Object.assign(this, { traces, zoom, ringless });
    this.stage.style.transform = `scale(${zoom})`; // the only kind that Plotly's hover allows for
    this.stage.style.width = `${layout.width}px`;
    this.room.style.height = `${zoom * layout.height}px`;
    await this.plotted({ ...layout, font: { ...layout.font, ...room.font } });
    if (!this.figure.is_glimpse) this.placeEnlargers(boxes, room.order);
    this.onDrawn?.();
  }

  // New points and new ranges take a fraction of the time of a new chart, so the rest stays if it can.
  plotted(layout) {
    const data = this.traces.map(({ track, ...trace }) => ({ ...trace, ...this.pose(track) }));
    const looks = data.map((trace) => pick(trace, (key) => !DATA.includes(key)));
    const scenery = JSON.stringify([layout, looks], (key, value) => (key === "range" ? true : value));
    const canStay = scenery === this.scenery && isAllDrawn(this.plot);
    const isMovable = data.every(({ type, x }) => type === "scatter" && x.length);
    const [before, ranges] = [{ traces: this.drawnTraces, ranges: this.ranges }, rangesOf(layout)];
    Object.assign(this, { scenery, ranges, drawnTraces: this.traces });
    if (!canStay || !isMovable) return Plotly.react(this.plot, data, structuredClone(layout), CONFIG);

    const points = data.map((trace, index) => [index, pick(trace, (key) => DATA.includes(key))]);
    movePoints(this.plot, points.filter(([index]) => this.traces[index].track || this.traces[index] !== before.traces[index]));
    const moved = Object.keys(ranges).filter((key) => `${ranges[key]}` !== `${before.ranges[key]}`);
    const panel = (key) => key.slice(1); // a panel's x and y go together, as their scales may be tied
    const changes = pick(rangesOf(layout), (key) => moved.map(panel).includes(panel(key)));
    if (moved.length) return Plotly.relayout(this.plot, changes);
  }

  // Each small panel is a button that makes it trade places with the large one.
  placeEnlargers(boxes, order) {
    if (this.enlargers.children.length !== boxes.length) {
      this.enlargers.replaceChildren(...boxes.map(() => element("button", { type: "button" })));
    }
    boxes.forEach(({ panel, size, ...box }, at) => {
      const [button, title] = [this.enlargers.children[at], this.figure.chart.panels[panel]];
      Object.assign(button, { className: `gdviz-${size}`, ariaLabel: `Enlarge ${title}`, title: "Enlarge" });
      button.textContent = size === "thumbnail" ? title : "";
      for (const [side, pixels] of Object.entries(box)) button.style[side] = `${pixels}px`;
      button.onclick = once(() => {
        this.order = order.with(0, panel).with(at + 1, order[0]);
        this.onArranged?.();
        this.draw();
      });
    });
  }

  // A moving trace's attributes in the current frame.
  pose(track = {}) {
    return Object.fromEntries(Object.entries(track).map(([key, values]) => [key, values[this.frame]]));
  }

  mark(frame) {
    this.frame = frame;
    if (!this.figure.is_glimpse) this.scrubber.value = frame;
    this.root.dataset.frame = this.figure.values[frame];
    this.readout.textContent = this.scrubber.ariaValueText = this.figure.readouts[frame];
    if (!this.working.hidden) this.working.textContent = this.figure.workings[frame];
    for (const button of this.jumps.children) button.ariaPressed = Number(button.value) === this.scrubber.valueAsNumber;
    if (!this.figure.is_glimpse) this.onStep?.();
  }

  move(frame) {
    this.mark(frame);
    movePoints(this.plot, this.traces.flatMap(({ track }, index) => (track ? [[index, this.pose(track)]] : [])));
  }

  seek(frame) {
    this.pause();
    this.move(frame);
  }

  play() {
    const { holds } = this.figure;
    if (this.frame === holds.length - 1) this.move(0);
    this.button.textContent = this.button.value = "Pause";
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
    const { values, step } = this.figure;
    const isWanted = !this.playing && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (isWanted && values.length > 1 && !Number.isInteger(step)) this.play();
  }

  pause() {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    this.button.textContent = this.button.value = "Play";
  }

  close() {
    this.pause();
    this.resizes.disconnect();
    Plotly.purge(this.plot);
  }
}
