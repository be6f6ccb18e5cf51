// Ties the main picture to the page: to its sliders, and to the server's live route.

const RETRY = 3000; // milliseconds between attempts to connect
const PATIENCE = 120; // milliseconds before a newer question overtakes one that has no answer yet
const UNCONNECTED = "Dragging has no connection to the server, so the picture changes only when you let go.";

// Without a connection nothing is answered: a notice says so, and the page's own picture comes on release.
class LiveRoute {
  constructor(board) {
    Object.assign(this, { board, notice: document.createElement("p") });
    this.requests = new Requests((message) => this.send(message), PATIENCE);
    Object.assign(this.notice, { className: "gdviz-unconnected", role: "status", textContent: UNCONNECTED });
  }

  open(address = this.address) {
    const isUsable = this.socket?.readyState <= WebSocket.OPEN || performance.now() < this.triedAt + RETRY;
    if (address === this.address && isUsable) return;
    this.socket?.close();
    Object.assign(this, { address, triedAt: performance.now() });
    this.socket = new WebSocket(new URL(address, BASE).href.replace("http", "ws"));
    this.socket.onopen = () => this.notice.remove();
    this.socket.onmessage = ({ data }) => {
      const { number, sheet } = JSON.parse(data);
      this.requests.receive(number, sheet);
    };
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) return this.socket.send(JSON.stringify(message));
    this.open();
    if (!message.request.glimpse.held || this.notice.isConnected) return;
    this.board.append(this.notice);
    addEventListener("pointerdown", () => this.notice.remove(), { capture: true, once: true });
  }
}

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

// The window's height, less what is above the picture. In a lecture, what is below it must fit too.
function spareHeight(root) {
  const page = root.closest("[data-testid=stMainBlockContainer]");
  if (!page) return Infinity;
  const [own, whole] = [root, page].map((part) => part.getBoundingClientRect());
  return innerHeight - (root.matches(".gdviz-presenting") ? whole.height - own.height : own.top - whole.top);
}

class PagePicture {
  constructor(root) {
    this.closing = new AbortController();
    const { signal } = this.closing;
    this.player = new Player(root, () => spareHeight(root));
    this.route = new LiveRoute(root.parentElement);
    const glimpse = (question) => this.route.requests.ask({ glimpse: question }, "glimpse");
    this.live = new Live(this.player, { glimpse, keep: (question) => this.onDrop(question) });
    followSliders(this.live, signal);
    addEventListener("resize", () => this.player.refit(), { signal });
    this.player.resizes.observe(root.closest("[data-testid=stMainBlockContainer]") ?? root);
  }

  async show(json) {
    if (json !== this.json) [this.json, this.figure] = [json, JSON.parse(json)];
    this.route.open(this.figure.address);
    await this.live.show(this.figure);
    if (!window.gdvizHasPlayed) this.player.autoplay();
    window.gdvizHasPlayed = true;
  }

  close() {
    this.closing.abort();
    this.route.socket.close();
    this.player.close();
  }
}

