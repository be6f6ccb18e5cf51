// Answers a board's requests from the sheets that `prepared.py` has made. A lesson's page has a few more parts.

const part = (id) => document.getElementById(id);

async function unpacked(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

class StaticPage {
  constructor({ parts, contents }) {
    Object.assign(this, contents, { parts, sheet: contents.sheets[0], hidesAnswer: Boolean(part("ask")) });
    this.board = new BoardView(part("board"), this);
    part("ask")?.addEventListener("click", () => {
      this.hidesAnswer = !this.hidesAnswer;
      this.board.ask({});
    });
  }

  whole({ chart, ...figure }) {
    const filled = (places) => Object.fromEntries(Object.entries(places).map(([key, at]) => [key, this.parts[at]]));
    const traces = chart.traces.map((at) => this.parts[at]);
    return { ...figure, chart: { ...chart, traces, layout: filled(chart.layout), narrow: filled(chart.narrow) } };
  }

  find(changes) {
    const wanted = Object.entries({ ...this.sheet.values, ...changes });
    return this.sheets.find(({ values, is_fixed }) => !is_fixed && wanted.every(([name, value]) => values[name] === value));
  }

  ask({ glimpse, change, remedy, back }) {
    if (glimpse) return { difference: this.glimpsed(glimpse) };
    if (change) this.sheet = this.find(change.changes) ?? this.sheet;
    if (remedy) this.sheet = this.sheets[this.sheet.remedies.find(({ label }) => label === remedy).sheet];
    if (back) this.sheet = this.sheets[0];
    return { ...this.dressed(this.sheet), plays: Boolean(remedy) };
  }

  glimpsed({ changes, held }) {
    const sheet = this.find(changes);
    if (!sheet) return undefined;
    const edition = this.sheets.indexOf(this.sheet);
    return { ...this.whole(sheet.glimpses[held] ?? sheet.figure), edition, ...(this.hidesAnswer && { verdict: "" }) };
  }

  // The sheet as the board takes it. The lesson's parts of the page change with it.
  dressed(sheet) {
    const { hidesAnswer } = this;
    const isChanged = sheet !== this.sheets[0];
    document.body.classList.toggle("changed", isChanged);
    if (part("task")) part("task").innerHTML = sheet.task;
    if (part("answer")) part("answer").hidden = hidesAnswer;
    if (part("ask")) part("ask").textContent = hidesAnswer ? part("ask").value : "Hide it again";
    const sliders = this.sliders
      .filter(({ name }) => name in sheet.values)
      .map(({ name, ...slider }) => ({
        ...slider,
        name,
        value: sheet.values[name],
        note: sheet.is_fixed ? "Go back to move it" : hidesAnswer ? "" : sheet.notes[name],
        is_fixed: sheet.is_fixed,
      }));
    return {
      ...sheet,
      ...(hidesAnswer && { outcome: "", remedies: [] }),
      sliders,
      figure: { ...this.whole(sheet.figure), edition: this.sheets.indexOf(sheet) },
      back: isChanged ? "Back to the first run" : "",
    };
  }
}

unpacked(part("packed").textContent).then((pack) => {
  const page = new StaticPage(pack);
  page.board.show(page.ask({})).then(() => page.board.player.autoplay());
  matchMedia("(prefers-color-scheme: dark)").onchange = () => page.board.player.refit();
});
