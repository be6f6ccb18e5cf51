// Makes a player follow sliders and handles. `gdviz/board/live.py` says what is asked, and answers it.
//
// `glimpse(question)` promises a sheet, which may have a difference from the figure. `keep(question)`, if
// there is one, is told where a handle was let go. The host calls `show` with each new figure of its run.

const CATCH_UP = 1000; // milliseconds for which the host may be behind the hand

// The whole figure, from the parts that differ from a known one. `difference` in `player.py` leaves out the rest.
function merged(difference, known) {
  const chart = { ...difference.chart, traces: difference.chart.traces.map((trace, at) => trace ?? known.chart.traces[at]) };
  for (const name of ["layout", "narrow"]) {
    chart[name] = Object.fromEntries(Object.entries(chart[name]).map(([key, part]) => [key, part ?? known.chart[name][key]]));
  }
  return { ...known, ...difference, chart };
}

class Live {
  constructor(player, { glimpse, keep }) {
    Object.assign(this, { player, glimpse, keep, changes: {}, handle: null, places: {}, held: null, asked: 0, drawn: 0 });
    if (keep) this.handles = new Handles(player, this);
  }

  // A host that knows that this figure follows the last move gives it no time to catch up.
  async show(figure, catchUp = CATCH_UP) {
    this.take(figure);
    clearTimeout(this.settling);
    if (this.held) return this.ask();
    const wait = this.isAhead() ? this.movedAt + catchUp - performance.now() : 0;
    if (wait > 0) this.settling = setTimeout(() => this.settle(), wait);
    else await this.settle();
  }

  // The same edition again leaves the player where it is, unless the host has gone to another step by itself.
  take(figure) {
    const isAtAnotherStep = figure.step !== this.hostStep && figure.step !== this.figure?.step;
    if (figure.edition !== this.figure?.edition || isAtAnotherStep) this.figure = figure;
    this.hostStep = figure.step;
  }

  isAhead() {
    return Object.entries(this.changes).some(([name, value]) => value !== this.figure.settings[name]);
  }

  async settle() {
    const wasDropped = this.handle;
    Object.assign(this, { changes: {}, handle: null, places: {} });
    this.withdraw();
    await this.player.present(this.figure);
    if (wasDropped) this.player.autoplay();
  }

  // A slider has a new value: under a pointer that still holds it, or else for good.
  slide(name, value, isHeld) {
    if (this.held && this.held !== name) this.release();
    Object.assign(this, { changes: { ...this.changes, [name]: value }, handle: null, held: isHeld ? name : null });
    this.moved();
  }

  drag(handle) {
    if (this.held && this.held !== handle.name) this.release();
    Object.assign(this, { handle, held: handle.name, places: { ...this.places, [handle.name]: handle } });
    this.moved();
  }

  moved() {
    this.movedAt = performance.now();
    clearTimeout(this.settling);
    this.player.pause();
    this.ask();
  }

  release() {
    if (!this.held) return;
    Object.assign(this, { held: null, movedAt: performance.now() });
    if (this.handle) this.keep({ handle: this.handle });
    if (this.handle || this.isAhead()) this.ask();
    else this.settle();
  }

  async ask() {
    const { changes, handle, held } = this;
    const number = ++this.asked;
    const { difference } = await this.glimpse({ changes, held, ...(handle && { handle }) });
    if (number <= this.drawn || !difference || difference.edition !== this.figure.edition) return;
    this.drawn = number;
    this.player.present(merged(difference, this.figure));
  }

  // No answer that is on its way is wanted any more. An empty question ends the work on it.
  withdraw() {
    if (this.drawn < this.asked) this.glimpse({});
    this.drawn = this.asked;
  }
}

