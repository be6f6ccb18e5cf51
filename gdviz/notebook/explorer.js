// Mounts a board in a notebook's cell. `explorer.py` passes on its requests.

let Plotly; // our own, as the notebook may hold another version

// Every view of a widget hears every reply, so each marks its own requests.
function requestsTo(model) {
  const view = Math.random();
  const requests = new Requests((message) => model.send({ ...message, view }));
  model.on("msg:custom", (reply) => reply.view === view && requests.receive(reply.number, JSON.parse(reply.sheet)));
  return requests;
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
  const kernel = requestsTo(model);
  const sheet = await kernel.ask({});
  if (!sheet.figure) return; // it was interrupted, and the still stays
  // Once for each window, from a kernel that has just shown that it answers.
  Plotly = await (window.gdvizPlotly ??= kernel.ask({ plotly: true }).then(imported));
  if (signal.aborted) return;

  const root = element("div", { className: "gdviz-explorer tex2jax_ignore mathjax_ignore" });
  root.dataset.lmSuppressShortcuts = true; // or JupyterLab would take the arrow keys, and the focus
  for (const type of ["focusin", "focusout", "mousedown"]) root.addEventListener(type, (event) => event.stopPropagation());
  el.replaceChildren(root);
  const board = new BoardView(root, kernel, { hasHandles: true });
  const themes = new MutationObserver(() => requestAnimationFrame(() => board.player.refit()));
  for (const marked of [document.documentElement, document.body]) themes.observe(marked, { attributes: true });
  signal.onabort = () => {
    themes.disconnect();
    board.close();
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
