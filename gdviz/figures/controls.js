// The sliders and menus of a sheet. `send(request, kind)` is told what was chosen.

class Slider {
  constructor(name, live, send) {
    this.root = element("div", { className: "gdviz-slider", innerHTML: '<span></span><b></b><small></small><input type="range">' });
    [this.label, this.text, this.note, this.input] = this.root.children;
    let moved = null;
    const commit = () => {
      this.isHeld = false;
      live.release();
      if (moved !== null) send({ change: { changes: { [name]: moved } } }, name);
      moved = null;
    };
    this.input.onpointerdown = ({ button }) => {
      if (button || this.isHeld) return;
      this.isHeld = true;
      const holding = new AbortController();
      const letGo = () => {
        holding.abort();
        commit();
      };
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, letGo, { capture: true, signal: holding.signal });
    };
    this.input.oninput = () => {
      moved = this.stops[this.input.value];
      this.write(moved);
      live.slide(name, moved, this.isHeld);
      if (!this.isHeld) commit();
    };
  }

  show({ label, note, stops, value }) {
    if (this.isHeld) return;
    this.stops = [...new Set([...stops, value])].sort((one, other) => one - other);
    Object.assign(this.input, { min: 0, max: this.stops.length - 1, ariaLabel: label });
    this.input.value = this.stops.indexOf(value);
    [this.label.textContent, this.note.textContent] = [label, note];
    this.write(value);
  }

  write(value) {
    const text = value && value < 1e-4 ? value.toExponential() : value.toLocaleString("en", { maximumSignificantDigits: 15 });
    this.text.textContent = this.input.ariaValueText = text;
    this.input.style.setProperty("--share", `${(100 * this.input.value) / this.input.max}%`);
  }
}

class Menu {
  constructor(name, _live, send) {
    this.root = element("label", { className: "gdviz-menu", innerHTML: "<span></span><select></select>" });
    [this.label, this.input] = this.root.children;
    this.input.onchange = () => send({ choose: { [name]: this.values[this.input.selectedIndex] } }, name);
  }

  show({ label, options, value }) {
    this.values = options.map(([each]) => each);
    this.label.textContent = this.input.ariaLabel = label;
    this.input.replaceChildren(...options.map(([, text]) => new Option(text)));
    this.input.selectedIndex = this.values.indexOf(value);
  }
}

class Checks {
  constructor(name, _live, send) {
    this.root = element("fieldset", { className: "gdviz-checks" });
    this.root.onchange = () => send({ choose: { [name]: this.values.filter((_, at) => this.root.elements[at].checked) } }, name);
  }

  show({ label, options, value }) {
    const values = options.map(([each]) => each);
    if (JSON.stringify(values) !== JSON.stringify(this.values)) {
      const boxes = options.map(() => element("label", { innerHTML: '<input type="checkbox">' }));
      boxes.forEach((box, at) => box.append(options[at][1]));
      this.root.replaceChildren(element("legend", { textContent: label }), ...boxes);
    }
    this.values = values;
    values.forEach((each, at) => (this.root.elements[at].checked = value.includes(each)));
  }
}

class Controls {
  constructor(root, live, send) {
    Object.assign(this, { root, live, send, known: new Map() });
    root.classList.add("gdviz-sliders");
  }

  // One that is wanted again stays where it is, and so keeps the focus.
  show({ sliders, menus = [] }) {
    const wanted = [...sliders, ...menus];
    for (const [name, control] of this.known) {
      if (wanted.some((each) => each.name === name)) continue;
      control.root.remove();
      this.known.delete(name);
    }
    for (const [at, each] of wanted.entries()) {
      if (!this.known.has(each.name)) {
        this.known.set(each.name, new (each.takes_several ? Checks : each.options ? Menu : Slider)(each.name, this.live, this.send));
        this.root.insertBefore(this.known.get(each.name).root, this.root.children[at] ?? null);
      }
      this.known.get(each.name).show(each);
    }
  }
}

