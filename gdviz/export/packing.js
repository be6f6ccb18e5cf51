// Reads what `packing.py` has packed into the page.

async function unpacked() {
  const letters = atob(document.getElementById("packed").textContent);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

// Sheets for each stop of some sliders, which stand in for a board.
class Prepared {
  constructor({ parts, contents }) {
    Object.assign(this, contents, { parts, sheet: contents.sheets[0] });
  }

  whole({ chart, ...figure }) {
    const filled = (places) => Object.fromEntries(Object.entries(places).map(([key, at]) => [key, this.parts[at]]));
    const traces = chart.traces.map((at) => this.parts[at]);
    const edition = this.sheets.indexOf(this.sheet);
    return { ...figure, edition, chart: { ...chart, traces, layout: filled(chart.layout), narrow: filled(chart.narrow) } };
  }

  find(changes) {
    const wanted = Object.entries({ ...this.sheet.values, ...changes });
    return this.sheets.find(({ values, is_fixed }) => !is_fixed && wanted.every(([name, value]) => values[name] === value));
  }

  ask(request) {
    const { glimpse, change, back } = request;
    if (glimpse) {
      const sheet = glimpse.held && this.find(glimpse.changes);
      return sheet ? { difference: this.whole(sheet.glimpses[glimpse.held] ?? sheet.figure) } : {};
    }
    if (change) this.sheet = this.find(change.changes) ?? this.sheet;
    if (back) this.sheet = this.sheets[0];
    const rest = this.reply(request);
    const { values, notes = {}, is_fixed = false, figure } = this.sheet;
    const sliders = this.sliders
      .filter(({ name }) => name in values)
      .map((slider) => ({ ...slider, value: values[slider.name], is_fixed, note: is_fixed ? "Go back to move it" : (notes[slider.name] ?? "") }));
    return { ...this.sheet, sliders, figure: this.whole(figure), ...rest };
  }
}

