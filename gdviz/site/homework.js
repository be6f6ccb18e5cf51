// Reports to a learning platform by SCORM 1.2. It stands in for both the address bar and the stored progress.
//
// The platform keeps "1|keys|link": the format's version, the keys of the lessons done, and the run on view.

const MOST_KEPT = 4096;

// The platform puts its API in a window above this one, or above the one that opened this.
function platform() {
  for (let frame of [window, window.top.opener].filter(Boolean)) {
    for (let last = null; frame !== last; [last, frame] = [frame, frame.parent]) {
      try {
        if (frame.API?.LMSInitialize) return frame.API;
      } catch {} // that of another site
    }
  }
}

class Homework {
  constructor({ keys, marked }, own, warn) {
    Object.assign(this, { keys, marked, warn, api: platform(), list: [], link: own, began: Date.now() });
    if (`${this.api?.LMSInitialize("")}` !== "true") {
      this.api = null;
      warn("This page is not connected to a learning platform, so your work is not being recorded.");
      return;
    }
    const [version, done, link] = `${this.api.LMSGetValue("cmi.suspend_data")}`.split("|");
    if (version === "1") {
      this.list = Object.keys(keys).filter((name) => done.split(",").includes(keys[name]));
      this.link = link || own;
    }
    this.isForReview = this.api.LMSGetValue("cmi.core.lesson_mode") === "review";
    addEventListener("pagehide", () => this.finish());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload()); // its session has ended
    this.report();
  }

  add(name) {
    if (this.list.includes(name)) return;
    this.list.push(name);
    this.report();
  }

  // A platform may wait for its server at each report, so a run of moves gets only one.
  keep({ address: { link } }) {
    if (link === this.link) return;
    this.link = link;
    clearTimeout(this.reporting);
    this.reporting = setTimeout(() => this.report(), 2000);
  }

  report(more = {}) {
    clearTimeout(this.reporting);
    if (!this.api || this.isForReview) return;
    const done = `1|${this.list.map((name) => this.keys[name])}|`;
    const lesson = `example=${new URLSearchParams(this.link).get("example")}`;
    const share = this.marked.filter((name) => this.list.includes(name)).length / this.marked.length;
    const values = {
      "cmi.suspend_data": done + [this.link, lesson, ""].find((link) => (done + link).length <= MOST_KEPT),
      "cmi.core.score.min": 0,
      "cmi.core.score.max": 100,
      "cmi.core.score.raw": Math.floor(100 * share + 1e-9),
      "cmi.core.lesson_status": share < 1 ? "incomplete" : "completed",
      "cmi.core.exit": "suspend",
      ...more,
    };
    const results = [...Object.entries(values).map(([key, value]) => this.api.LMSSetValue(key, `${value}`)), this.api.LMSCommit("")];
    this.warn(results.every((result) => `${result}` === "true") ? "" : "The learning platform did not take your last result. Check your connection.");
  }

  finish() {
    this.report({ "cmi.core.session_time": new Date(Math.min(Date.now() - this.began, 86_399_000)).toISOString().slice(11, 19) });
    this.api?.LMSFinish("");
    this.api = null;
  }
}

