// A page of a site. It shows its first sheet at once, and from then on whatever the engine replies.

class Site {
  // `parts` are the addresses of the engine's files, and `homework` is null outside a SCORM package.
  constructor(root, { sheet, worker, parts, homework }) {
    Object.assign(this, { root, first: sheet });
    const notices = element("div", { className: "gdviz-notices", innerHTML: '<p role="status" hidden><span></span><progress></progress></p><p role="alert" hidden></p>' });
    [this.status, this.warning] = document.body.appendChild(notices).children;
    this.engine = new Engine(worker, parts, (text, share) => this.report(text, share));
    const own = sheet.address.link;
    this.homework = homework && new Homework(homework, own, (text) => this.warn(text));
    this.address = this.homework ?? new Address(own, (link) => this.follow(link));
  }

  async open() {
    const [{ link }, { first }] = [this.address, this];
    this.root.inert = link !== first.address.link; // the first sheet is then of another run
    const opened = this.ask({ link }); // ahead of any early move
    await this.show(first);
    setTimeout(() => this.engine.load());
    const sheet = await opened;
    if (this.root.inert && sheet.figure) await this.show(sheet);
    this.root.inert = false;
  }

  async follow(link) {
    const sheet = await this.ask({ link });
    if (sheet.figure) await this.show(sheet);
  }

  async ask(request, kind) {
    const sheet = await this.engine.ask(request, kind);
    if (!sheet.figure) return sheet;
    // The engine's first picture is the one on view, which plays on and is now followed under the engine's name.
    if (this.first && !this.root.inert) this.first.figure.edition = sheet.figure.edition;
    this.first = null;
    this.address.keep(sheet);
    document.title = `${sheet.lesson?.heading ?? sheet.title} · gdviz`;
    return sheet;
  }

  async show(sheet) {
    const Kind = sheet.is_presented ? Screen : Workbench;
    const isNew = !(this.view instanceof Kind);
    if (isNew) {
      this.view?.close();
      this.root.replaceChildren(element("div"));
      const host = { ask: (request, kind) => this.askFor(view, request, kind) };
      const view = (this.view = new Kind(this.root.firstChild, host, this.homework));
    }
    await this.view.show(sheet);
    if (isNew) this.view.player.autoplay();
  }

  // A view draws its own reply, unless that is for the other kind of view.
  async askFor(view, request, kind) {
    if (this.engine.hasStopped && !this.homework && (request.turn || request.open)) {
      const name = request.open ?? view.sheet.course[request.turn > 0 ? "next" : "previous"];
      if (name) location.assign(`./${name}.html`); // which can at least be read
    }
    const sheet = await this.ask(request, kind);
    if (sheet.figure && (view !== this.view || sheet.is_presented !== view instanceof Screen)) await this.show(sheet);
    return sheet;
  }

  report(text, share) {
    const [words, bar] = this.status.children;
    const isFailure = Boolean(text) && share === undefined;
    if (isFailure) this.warn(text);
    this.status.hidden = isFailure || !text;
    if (this.status.hidden) return;
    words.textContent = bar.ariaLabel = text;
    if (share >= 0) bar.value = share;
    else bar.removeAttribute("value");
  }

  warn(text) {
    if (!this.engine.hasStopped || text) Object.assign(this.warning, { textContent: text, hidden: !text });
  }
}

const site = new Site(document.getElementById("site"), JSON.parse(document.getElementById("first").textContent));
matchMedia("(prefers-color-scheme: dark)").onchange = () => site.view.player.refit();
site.open();
