// Reports to a learning platform by SCORM 1.2. It stands in for both the address bar and the stored progress.
//
// The platform keeps "1|keys|link": the format's version, the keys of the lessons done, and the run on view.

const MOST_KEPT = 4096;
const [AFTER_MOVES, RETRY] = [2000, 10_000]; // milliseconds
const NOT_RECORDED = "Your work here is not being recorded.";
const OPEN_AGAIN = "Close this, and open it again from your course.";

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
      warn(`${NOT_RECORDED} ${this.api ? OPEN_AGAIN : "This page is not inside a learning platform."}`);
      this.api = null;
      return;
    }
    const stored = (key) => `${this.api.LMSGetValue(key)}`;
    const [version, done = "", link] = stored("cmi.suspend_data").split("|");
    if (version === "1") {
      this.list = Object.keys(keys).filter((name) => done.split(",").includes(keys[name]));
      this.link = link || own;
    }
    this.earlierScore = Number(stored("cmi.core.score.raw")) || 0;
    this.wasCompleted = ["completed", "passed"].includes(stored("cmi.core.lesson_status"));
    this.counts = !["review", "browse"].includes(stored("cmi.core.lesson_mode")) && stored("cmi.core.credit") !== "no-credit";
    if (!this.counts) warn(`${NOT_RECORDED} The learning platform has opened this only to be looked at.`);
    addEventListener("pagehide", () => this.finish());
    addEventListener("pageshow", ({ persisted }) => persisted && warn(`${NOT_RECORDED} ${OPEN_AGAIN}`));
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
    this.reporting = setTimeout(() => this.report(), AFTER_MOVES);
  }

  // It never takes back a result, even if the platform has lost the list or the course has changed.
  report(more = {}) {
    clearTimeout(this.reporting);
    if (!this.api || !this.counts) return;
    const done = `1|${this.list.map((name) => this.keys[name])}|`;
    const lesson = `example=${new URLSearchParams(this.link).get("example")}`;
    const score = Math.floor((100 * this.marked.filter((name) => this.list.includes(name)).length) / this.marked.length);
    const values = {
      "cmi.suspend_data": done + [this.link, lesson, ""].find((link) => (done + link).length <= MOST_KEPT),
      ...(score > this.earlierScore && { "cmi.core.score.min": 0, "cmi.core.score.max": 100, "cmi.core.score.raw": score }),
      ...(!this.wasCompleted && { "cmi.core.lesson_status": score < 100 ? "incomplete" : "completed" }),
      "cmi.core.exit": "suspend",
      ...more,
    };
    const results = [...Object.entries(values).map(([key, value]) => this.api.LMSSetValue(key, `${value}`)), this.api.LMSCommit("")];
    const isTaken = results.every((result) => `${result}` === "true");
    this.warn(isTaken ? "" : "The learning platform has not taken your last result yet. Check your connection.");
    if (!isTaken) this.reporting = setTimeout(() => this.report(), RETRY);
  }

  finish() {
    this.report({ "cmi.core.session_time": new Date(Math.min(Date.now() - this.began, 86_399_000)).toISOString().slice(11, 19) });
    this.api?.LMSFinish("");
    this.api = null;
  }
}

