// What the views of a board share: its picture, its controls, and the way to ask it.
//
// The host supplies `ask(request, kind)`, which promises a sheet as `Requests` does.

class SheetView {
  constructor(root, host) {
    Object.assign(this, { root, host, asked: 0 });
  }

  bringToLife(player, controls, hasHandles) {
    // After a release the whole sheet comes, so only a drag needs an answer of its own.
    const glimpse = (question) => (question.held ? this.host.ask({ glimpse: question }, "glimpse") : {});
    const keep = (question) => this.ask({ change: question }, question.handle.name);
    this.player = player;
    this.live = new Live(player, { glimpse, keep: hasHandles && keep });
    this.controls = new Controls(controls, this.live, (request, kind) => this.ask(request, kind));
  }

  // Only the reply to the newest request is shown. A run that was not dragged into being is played.
  async ask(request, kind) {
    const number = ++this.asked;
    this.root.ariaBusy = true;
    const sheet = await this.host.ask(request, kind);
    if (number !== this.asked || this.isClosed) return;
    await this.show(sheet.figure ? sheet : this.sheet); // with no figure, it failed and changed nothing
    this.root.ariaBusy = number !== this.asked;
    if (request.remedy || request.choose) this.player.autoplay();
  }

  show(sheet) {
    this.sheet = sheet;
    this.controls.show(sheet);
    return this.live.show(sheet.figure, 0);
  }

  showButtons(row, requests) {
    const button = ([textContent, request]) => element("button", { type: "button", textContent, onclick: once(() => this.ask(request)) });
    const hadFocus = row.contains(document.activeElement);
    row.replaceChildren(...requests.map(button));
    if (hadFocus) row.lastChild?.focus({ preventScroll: true });
  }

  get remedies() {
    const { remedies, back } = this.sheet;
    return [...remedies.map(({ label }) => [label, { remedy: label }]), ...(back ? [[back, { back: true }]] : [])];
  }

  close() {
    this.isClosed = true;
    this.player.close();
  }
}

