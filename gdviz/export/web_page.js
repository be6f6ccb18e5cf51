// Answers a board's requests from the sheets that `prepared.py` has made.

async function unpacked(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

class PreparedRuns {
  constructor({ parts, contents: sheets }) {
    Object.assign(this, { parts, sheets, sheet: sheets[0] });
  }

  whole({ chart, ...figure }) {
    const filled = (places) => Object.fromEntries(Object.entries(places).map(([key, at]) => [key, this.parts[at]]));
    const traces = chart.traces.map((at) => this.parts[at]);
    const edition = this.sheets.indexOf(this.sheet);
    return { ...figure, edition, chart: { ...chart, traces, layout: filled(chart.layout), narrow: filled(chart.narrow) } };
  }

  find({ changes }) {
    return this.sheets.find(({ sliders: [rate] }) => rate.value === changes.learning_rate);
  }

  ask({ glimpse, change, back }) {
    if (glimpse) return glimpse.held ? { difference: this.whole(this.find(glimpse).glimpse) } : {};
    if (change) this.sheet = this.find(change);
    if (back) this.sheet = this.sheets[0];
    const isChanged = this.sheet !== this.sheets[0];
    return { ...this.sheet, figure: this.whole(this.sheet.figure), remedies: [], back: isChanged ? "Back to the first run" : "" };
  }
}

unpacked(document.getElementById("packed").textContent).then(async (pack) => {
  const host = new PreparedRuns(pack);
  const board = new BoardView(document.getElementById("board"), host);
  matchMedia("(prefers-color-scheme: dark)").onchange = () => board.player.refit();
  await board.show(host.ask({}));
  board.player.autoplay();
});
