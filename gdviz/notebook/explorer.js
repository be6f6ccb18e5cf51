// Mounts a Board in a notebook's cell. `explorer.py` answers its requests.

let Plotly; // our own, as the notebook may hold another version

// The kernel works through every message, so one is sent at a time, and a newer one replaces its like.
class Kernel {
  constructor(model) {
    Object.assign(this, { model, view: Math.random(), waiting: [], current: null });
    model.on("msg:custom", (reply) => {
      if (reply.view !== this.view) return;
      this.current.resolve(reply);
      this.next();
    });
  }

  ask(request, kind) {
    if (kind && this.waiting.at(-1)?.kind === kind) this.waiting.pop().resolve({});
    return new Promise((resolve) => {
      this.waiting.push({ request, kind, resolve });
      if (!this.current) this.next();
    });
  }

  next() {
    this.current = this.waiting.shift();
    if (this.current) this.model.send({ ...this.current.request, view: this.view });
  }
}

async function imported({ plotly: source }) {
  const hiding = "let define;\n"; // or that of Plotly 5 would hand itself to a notebook's RequireJS
  const address = URL.createObjectURL(new Blob([hiding, source], { type: "text/javascript" }));
  const other = window.Plotly;
  await import(address);
  URL.revokeObjectURL(address);
  const own = window.Plotly;
  window.Plotly = other;
  return own;
}

async function mount(model, el, signal) {
  const kernel = new Kernel(model);
  const { sheet } = await kernel.ask({});
  // Once for each window, from a kernel that has just shown that it answers.
  Plotly = await (window.gdvizPlotly ??= kernel.ask({ plotly: true }).then(imported));
  if (signal.aborted) return;

  const root = element("div", { className: "gdviz-explorer tex2jax_ignore mathjax_ignore" });
  root.dataset.lmSuppressShortcuts = true; // or JupyterLab would take the arrow keys, and the focus
  for (const type of ["focusin", "focusout", "mousedown"]) root.addEventListener(type, (event) => event.stopPropagation());
  let changes = 0;
  const change = async (request, kind) => {
    const number = ++changes;
    root.ariaBusy = true;
    const { sheet } = await kernel.ask(request, kind);
    if (number !== changes || signal.aborted) return;
    if (sheet) await board.show(sheet);
    root.ariaBusy = number !== changes;
  };
  const host = {
    async glimpse(question) {
      const { answer = "{}" } = await kernel.ask({ glimpse: question }, "glimpse");
      board.live.receive({ ...JSON.parse(answer), number: question.number });
    },
    change: (question) => change({ change: question }, question.handle?.name ?? Object.keys(question.changes)[0]),
    mend: ({ label }) => change({ mend: label }),
    back: () => change({ back: true }),
  };
  el.replaceChildren(root);
  const board = new Board(root, host, { hasHandles: true });
  const themes = new MutationObserver(() => requestAnimationFrame(() => board.player.refit()));
  for (const marked of [document.documentElement, document.body]) themes.observe(marked, { attributes: true });
  signal.onabort = () => {
    themes.disconnect();
    board.player.close();
  };
  await board.show(sheet);
  board.player.autoplay();
}

export default {
  render({ model, el }) {
    const closing = new AbortController();
    el.innerHTML = model.get("_still");
    mount(model, el, closing.signal);
    return () => closing.abort();
  },
};
