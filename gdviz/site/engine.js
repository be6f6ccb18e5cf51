// The board in a worker. `ask` is that of `Requests`, and may be called before the engine is ready.
//
// Nothing can interrupt a worker, so one whose long run is no longer wanted is ended, and another is started.

const LEAST_PATIENCE = 1000; // milliseconds. A run may also go on for as long as a new start would take
const UNNOTICED = 400;
// These wait for a long run. So does a turn of the page, as that run may be the one that does the task.
const KEEP_THE_RUN = ["glimpse", "answer", "respond", "present", "turn"];

function loaded(src) {
  return new Promise((resolve, reject) => {
    const script = element("script", { src });
    const refuse = () => reject(new Error(`The file ${src.split("?")[0]} could not be loaded`));
    Object.assign(script, { onload: () => (script.gdvizPart ? resolve(script.gdvizPart) : refuse()), onerror: refuse });
    document.head.append(script);
  });
}

class Engine {
  // `fail` is told why it has stopped for good.
  constructor(source, addresses, notices, fail) {
    Object.assign(this, { source, addresses, notices, fail, bundles: {}, state: null, job: null, isReady: false });
    this.requests = new Requests((job) => this.give(job));
  }

  async load() {
    const count = Object.values(this.addresses).flat().length;
    let done = 0;
    const advance = () => this.hasStopped || this.notices.progress("Getting ready…", { share: (0.9 * done++) / count });
    try {
      if (!window.WebAssembly) throw new Error("This browser has no WebAssembly, or has it switched off");
      advance();
      this.start();
      for (const [bundle, addresses] of Object.entries(this.addresses)) {
        const parts = await Promise.all(addresses.map((address) => loaded(address).finally(advance)));
        this.bundles[bundle] = parts;
        this.worker.postMessage({ bundle, parts });
        this.startedAt = performance.now(); // a second start has nothing to load
      }
    } catch (error) {
      this.stop(error.message);
    }
  }

  start() {
    this.endWorker();
    Object.assign(this, { isReady: false, startedAt: performance.now() });
    this.worker = new Worker(`data:text/javascript,${encodeURIComponent(this.source)}`, { type: "module" });
    this.worker.onerror = ({ message }) => this.stop(message ?? "This browser or this host does not allow its worker");
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.postMessage({ state: this.state });
    for (const [bundle, parts] of Object.entries(this.bundles)) this.worker.postMessage({ bundle, parts });
  }

  stop(reason) {
    this.hasStopped = true;
    this.endWorker();
    const what = this.state ? "has stopped" : "could not start";
    this.timers?.forEach(clearTimeout);
    this.notices.progress("");
    this.fail(`The engine ${what}, so the picture cannot follow you. ${reason.replace(/\.$/, "")}.`);
  }

  // Python, ended in the middle of a run, may raise an error as it goes. That is no failure of the next worker.
  endWorker() {
    if (!this.worker) return;
    Object.assign(this.worker, { onmessage: null, onerror: (event) => event.preventDefault() });
    this.worker.terminate();
  }

  ask(request, kind) {
    const reply = this.requests.ask(request, kind);
    this.giveWayIfDue();
    return reply;
  }

  give(job) {
    this.job = job;
    if (!this.isReady) return;
    this.worker.postMessage({ request: job.request });
    this.timers = [
      setTimeout(() => this.notices.progress("Working…"), UNNOTICED),
      setTimeout(() => {
        job.isOverdue = true;
        this.notices.progress("Working…", { canStop: true });
        this.giveWayIfDue();
      }, this.patience),
    ];
  }

  giveWayIfDue() {
    const wantsAnotherRun = ({ request }) => !KEEP_THE_RUN.some((key) => key in request);
    if (!this.job?.isOverdue || this.hasStopped || !this.requests.waiting.some(wantsAnotherRun)) return;
    this.start();
    this.finish({});
    this.notices.progress("Working…");
  }

  finish(sheet) {
    const { number } = this.job;
    this.job = null;
    this.timers.forEach(clearTimeout);
    this.notices.progress("");
    this.requests.receive(number, sheet);
  }

  hear({ isReady, link, reply, failure }) {
    if (isReady) {
      Object.assign(this, { isReady, patience: Math.max(performance.now() - this.startedAt, LEAST_PATIENCE) });
      if (this.job) this.give(this.job);
    }
    if (link && this.isReady) this.state = isSameLesson(link, this.state?.link) ? { ...this.state, link } : { link, first: this.state?.first ?? link, attempt: [] };
    if (reply) {
      const { sheet, state } = JSON.parse(reply);
      this.state = state;
      this.finish(sheet);
    }
    if (failure) this.stop(failure);
  }
}

const isSameLesson = (link, other) => other && new URLSearchParams(link).get("example") === new URLSearchParams(other).get("example");

