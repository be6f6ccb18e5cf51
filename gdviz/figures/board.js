// Draws the sheets of a board: sliders, the player, the verdict with its remedies, and the table.
//
// The host supplies `ask(request, kind)`, which promises a sheet as `Requests` does.

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

class Slider {
  constructor(board, name) {
    this.root = element("div", { className: "gdviz-slider", innerHTML: '<span></span><b></b><small></small><input type="range">' });
    [this.label, this.text, this.note, this.input] = this.root.children;
    let moved = null;
    const commit = () => {
      this.isHeld = false;
      board.live.release();
      if (moved !== null) board.ask({ change: { changes: { [name]: moved } } }, name);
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
      board.live.slide(name, moved, this.isHeld);
      if (!this.isHeld) commit();
    };
  }

  show({ label, note, stops, value, is_fixed = false }) {
    if (this.isHeld) return;
    this.stops = [...new Set([...stops, value])].sort((one, other) => one - other);
    Object.assign(this.input, { min: 0, max: this.stops.length - 1, ariaLabel: label, disabled: is_fixed });
    this.input.value = this.stops.indexOf(value);
    [this.label.textContent, this.note.textContent] = [label, note];
    this.write(value);
  }

  write(value) {
    const text = value && value < 1e-4 ? value.toExponential() : value.toLocaleString("en", { maximumSignificantDigits: 15 });
    this.text.textContent = this.input.ariaValueText = text;
  }
}

class BoardView {
  constructor(root, host, { hasHandles = false } = {}) {
    Object.assign(this, { root, host, sliders: new Map(), asked: 0 });
    root.classList.add("gdviz-board");
    root.innerHTML = `
      <p class="gdviz-caption"></p><div class="gdviz-sliders"></div><div></div>
      <div aria-live="polite"></div><div class="gdviz-buttons"></div><div></div>`;
    [this.caption, this.row, this.picture, this.outcome, this.buttons, this.table] = root.children;
    this.player = new Player(this.picture);
    // After a release the whole sheet comes, so only a drag needs an answer of its own.
    const glimpse = (question) => (question.held ? host.ask({ glimpse: question }, "glimpse") : {});
    const keep = (question) => this.ask({ change: question }, question.handle.name);
    this.live = new Live(this.player, { glimpse, keep: hasHandles && keep });
  }

  // Only the reply to the newest request is shown.
  async ask(request, kind) {
    const number = ++this.asked;
    this.root.ariaBusy = true;
    const sheet = await this.host.ask(request, kind);
    if (number !== this.asked || this.isClosed) return;
    await this.show(sheet.figure ? sheet : this.sheet); // with no figure, it failed and changed nothing
    this.root.ariaBusy = number !== this.asked;
    if (sheet.plays) this.player.autoplay();
  }

  close() {
    this.isClosed = true;
    this.player.close();
  }

  show(sheet) {
    const { caption, sliders, figure, outcome, remedies, back, table } = (this.sheet = sheet);
    this.caption.textContent = caption;
    for (const { name } of sliders) {
      if (!this.sliders.has(name)) this.row.append(this.sliders.set(name, new Slider(this, name)).get(name).root);
    }
    for (const [name, slider] of this.sliders) {
      const wanted = sliders.find((each) => each.name === name);
      slider.root.hidden = !wanted;
      if (wanted) slider.show(wanted);
    }
    [this.outcome.innerHTML, this.table.innerHTML] = [outcome, table];
    // A double click counts once. Its second half could land on the button that the first has just brought up.
    const button = (textContent, request) =>
      element("button", { type: "button", textContent, onclick: ({ detail }) => detail > 1 || this.ask(request) });
    const hadFocus = this.buttons.contains(document.activeElement);
    this.buttons.replaceChildren(
      ...remedies.map(({ label }) => button(label, { remedy: label })),
      ...(back ? [button(back, { back: true })] : []),
    );
    if (hadFocus) this.buttons.lastChild?.focus({ preventScroll: true });
    // The same figure again leaves the player where it is.
    return this.live.show(figure.edition === this.live.figure?.edition ? this.live.figure : figure);
  }
}

