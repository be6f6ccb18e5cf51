// Makes a player follow sliders and handles. `gdviz/live.py` says what is asked, and answers it.
//
// The host supplies the way there. `send(question)` leads to `receive(answer)`, with the question's number,
// or to nothing. `keep(question)`, if there is one, is told where a handle was let go.
// The host calls `show` with the figure of its run, again whenever that changes.

const PATIENCE = 120; // milliseconds before a newer question overtakes one that has no answer yet
const CATCH_UP = 1000; // milliseconds for which the host may be behind the hand

class Live {
  constructor(player, { send, keep }) {
    Object.assign(this, { player, send, keep, changes: {}, handle: null, held: null, asked: 0, drawn: 0 });
    if (keep) this.handles = new Handles(player, this);
  }

  async show(json) {
    if (json !== this.json) [this.json, this.figure] = [json, JSON.parse(json)];
    clearTimeout(this.settling);
    if (this.held) return this.ask();
    const wait = this.isAhead() ? this.movedAt + CATCH_UP - performance.now() : 0;
    if (wait > 0) this.settling = setTimeout(() => this.settle(), wait);
    else await this.settle();
  }

  isAhead() {
    return Object.entries(this.changes).some(([name, value]) => value !== this.figure.settings[name]);
  }

  async settle() {
    const wasDropped = this.handle;
    Object.assign(this, { changes: {}, handle: null });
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
    Object.assign(this, { handle, held: handle.name });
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

  // One question is in flight, and only the newest waits.
  ask() {
    this.isWaiting = Boolean(this.inFlight);
    if (this.isWaiting && !this.isOverdue) return;
    const { changes, handle, held } = this;
    clearTimeout(this.inFlight);
    this.isWaiting = this.isOverdue = false;
    this.inFlight = setTimeout(() => {
      this.isOverdue = true;
      if (this.isWaiting) this.ask();
    }, PATIENCE);
    this.send({ number: ++this.asked, changes, held, ...(handle && { handle }) });
  }

  // No answer that is on its way is wanted any more.
  withdraw() {
    if (this.inFlight) this.send({ number: ++this.asked });
    clearTimeout(this.inFlight);
    Object.assign(this, { inFlight: null, isWaiting: false, drawn: this.asked });
  }

  receive(answer) {
    if (answer.number === this.asked) {
      clearTimeout(this.inFlight);
      this.inFlight = null;
      if (this.isWaiting) this.ask();
    }
    if (answer.number <= this.drawn || answer.edition !== this.figure.edition) return;
    this.drawn = answer.number;
    const [chart, known] = [{ ...answer.chart }, this.figure.chart];
    chart.traces = chart.traces.map((trace, at) => trace ?? known.traces[at]);
    for (const name of ["layout", "narrow"]) {
      chart[name] = Object.fromEntries(Object.entries(chart[name]).map(([key, part]) => [key, part ?? known[name][key]]));
    }
    this.player.present({ ...this.figure, ...answer, chart });
  }
}

