// Shows the sheets of a static page, which `prepared.py` describes. A lesson's page has a few more parts.

const part = (id) => document.getElementById(id);

async function unpacked(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

class StaticPage {
  constructor({ parts, contents }) {
    Object.assign(this, contents, { parts, hidesAnswer: Boolean(part("ask")) });
    this.board = new Board(part("board"), this);
    part("ask")?.addEventListener("click", () => {
      this.hidesAnswer = !this.hidesAnswer;
      this.show(this.sheet);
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

  glimpse({ changes, held, number }) {
    const sheet = this.find(changes);
    const answer = sheet && this.whole(sheet.glimpses[held] ?? sheet.figure);
    this.board.live.receive({ ...answer, number, ...(this.hidesAnswer && { verdict: "" }) });
  }

  change({ changes }) {
    this.show(this.find(changes) ?? this.sheet);
  }

  mend({ sheet }) {
    this.play(this.sheets[sheet]);
  }

  back() {
    this.show(this.sheets[0]);
  }

  async play(sheet) {
    await this.show(sheet);
    this.board.player.autoplay();
  }

  show(sheet) {
    this.sheet = sheet;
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
    return this.board.show({
      ...sheet,
      ...(hidesAnswer && { outcome: "", remedies: [] }),
      sliders,
      figure: JSON.stringify(this.whole(sheet.figure)),
      back: isChanged ? "Back to the first run" : "",
    });
  }
}

unpacked(part("packed").textContent).then((pack) => {
  const page = new StaticPage(pack);
  page.play(page.sheets[0]);
  matchMedia("(prefers-color-scheme: dark)").onchange = () => page.board.player.refit();
});
