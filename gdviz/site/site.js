// A page of a site. It shows its first sheet at once, and from then on whatever the engine replies.

const FEW_STEPS = 10;

class Site {
  // `parts` are the addresses of the engine's files, `keys` those of a link, and `homework` is null outside a package.
  constructor(root, { sheet, worker, parts, keys, homework }) {
    Object.assign(this, { root, first: sheet });
    this.notices = new Notices(() => this.stop());
    this.engine = new Engine(worker, parts, this.notices, (failure) => this.fail(failure));
    const own = sheet.address.link;
    this.homework = homework && new Homework(homework, own, (text) => this.notices.warn("homework", text));
    this.address = this.homework ?? new Address(own, keys, (link) => this.follow({ link }));
  }

  async open() {
    const [{ link }, { first }] = [this.address, this];
    const isOwn = link === first.address.link;
    this.root.inert = !isOwn; // the first sheet is of another run
    const opened = this.ask({ link }); // ahead of any early move
    await this.show(first);
    setTimeout(() => this.engine.load());
    const sheet = await opened;
    if (!sheet.figure) return;
    // The picture on view plays on, and is now followed under the engine's name for it.
    if (isOwn) first.figure.edition = sheet.figure.edition;
    else await this.show(sheet);
  }

  // Back to the run on view. If the page opened on the long one, it first tries that with few steps.
  stop() {
    const isShortened = this.root.inert && !this.hasShortened;
    this.hasShortened = true;
    const link = isShortened ? `${this.address.link}&steps=${FEW_STEPS}` : this.view.sheet.address.link;
    this.follow({ link, stops: !this.root.inert });
    this.notices.warn("stop", isShortened ? `That run was stopped. This one has only ${FEW_STEPS} steps.` : "");
  }

  async follow(request) {
    const sheet = await this.ask(request, "link");
    if (sheet.figure) await this.show(sheet);
  }

  // Every sheet passes through here, also one that a newer move keeps from being shown.
  async ask(request, kind) {
    const sheet = await this.engine.ask(request, kind);
    if (!sheet.figure) return sheet;
    this.root.inert = false;
    if (sheet.lesson?.is_done) (this.homework ?? progressIn(sheet.course.title)).add(sheet.course.name);
    this.address.keep(sheet, "link" in request && !("stops" in request));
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

  fail(failure) {
    Object.assign(this.root, { inert: false, className: "gdviz-stopped" });
    this.notices.warn("engine", `${failure} ${this.homework ? OPEN_AGAIN : "Reload the page, or try another browser."}`);
  }
}

const site = new Site(document.getElementById("site"), JSON.parse(document.getElementById("first").textContent));
matchMedia("(prefers-color-scheme: dark)").onchange = () => site.view.player.refit();
site.open();
