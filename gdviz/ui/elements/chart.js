// Ties the main picture to the workbench: to its sliders and its table. Any other chart is only a player.

// Streamlit reports a slider only on release, but the slider tells screen readers every value.
function followSliders(live, signal) {
  const watcher = new MutationObserver(() => look());
  let look = () => {};
  const stop = () => {
    look();
    look = () => {};
    watcher.disconnect();
  };
  const start = ({ target, type }) => {
    const input = target.closest?.("[data-testid=stSlider]")?.querySelector("input[type=range]");
    const name = input?.closest("[class*=st-key-slider_]")?.className.match(/st-key-slider_(\w+)/)[1];
    if (!name || (type === "keydown" && live.held === name)) return;
    stop();
    let text = input.ariaValueText;
    look = () => {
      if (text === input.ariaValueText) return;
      text = input.ariaValueText;
      live.slide(name, Number(text.replaceAll(",", "")), type === "pointerdown");
    };
    watcher.observe(input, { attributeFilter: ["aria-valuetext"] });
  };
  const end = () => {
    stop();
    if (!live.handle) live.release();
  };
  const listeners = { pointerdown: start, keydown: start, pointerup: end, pointercancel: end, keyup: () => live.held || stop() };
  for (const [type, listener] of Object.entries(listeners)) addEventListener(type, listener, { capture: true, signal });
}

// The window's height, less what is above the picture, and less the dock.
function spareHeight(root) {
  const page = root.closest("[data-testid=stMainBlockContainer]");
  if (!page) return Infinity;
  const [own, whole] = [root, page].map((part) => part.getBoundingClientRect());
  return innerHeight - (own.top - whole.top) - root.nextSibling.offsetHeight;
}

class PagePicture {
  constructor(root) {
    this.closing = new AbortController();
    const { signal } = this.closing;
    const dock = element("div", { className: "gdviz-dock" }); // on a phone, where the sidebar would cover the picture
    root.after(dock);
    this.player = new Player(root, { spareHeight: () => spareHeight(root) });
    this.route = new LiveRoute(root.parentElement);
    const asking = (kind) => (question) => this.route.requests.ask({ glimpse: question }, kind);
    const keep = (question) => this.tell(question);
    this.live = new Live(this.player, { glimpse: asking("glimpse"), keep });
    // A newer message may replace one that is on its way, so each has all that the page has yet to show.
    this.dock = new Controls(dock, this.live, ({ change }) => keep({ changes: { ...this.live.changes, ...change.changes } }));
    followSliders(this.live, signal);
    followWithTable(this.player, document, { glimpse: asking("table"), keep });
    addEventListener("resize", () => this.player.refit(), { signal });
    this.player.resizes.observe(root.closest("[data-testid=stMainBlockContainer]") ?? root);
  }

  async show(json) {
    const { address, sliders, opening, done, ...figure } = JSON.parse(json);
    const isJustOpened = opening !== window.gdvizOpening;
    window.gdvizOpening = opening;
    if (done) progressIn(done[0]).add(done[1]);
    this.route.open(address);
    this.dock.show({ sliders });
    await this.live.show(figure, isJustOpened ? 0 : undefined);
    if (isJustOpened) this.player.autoplay();
  }

  close() {
    this.closing.abort();
    this.route.socket.close();
    this.player.close();
  }
}

export default mounting((root) => (root.closest(".st-key-overview") ? new PagePicture(root) : new Player(root)));
