// What a chart needs of the server: plotly.js, and the live route.

// What addresses are relative to, as those of Streamlit's own scripts were. The address bar may since have changed.
const BASE = performance.getEntriesByType("navigation")[0].name;

// The server hands out the plotly.js of the installed Python package.
window.gdvizPlotly ??= new Promise((onload, onerror) => {
  const src = new URL("component/gdviz.ui.elements.chart.plotly/plotly.min.js", BASE);
  document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
});

const RETRY = 3000; // milliseconds between attempts to connect
const PATIENCE = 120; // milliseconds before a newer question overtakes one that has no answer yet
const UNCONNECTED = "Dragging has no connection to the server, so the picture changes only when you let go.";

// Without a connection nothing is answered: a notice says so, and the page's own picture comes on release.
class LiveRoute {
  constructor(board) {
    Object.assign(this, { board, notice: element("p") });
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

// Streamlit calls a component on each rerun and keeps its element. `make` is called once for each element.
function mounting(make) {
  const mounted = new WeakMap();
  return async ({ parentElement, data, setTriggerValue }) => {
    if (!data?.length) return;
    await window.gdvizPlotly;
    if (!mounted.has(parentElement)) mounted.set(parentElement, make(parentElement.appendChild(element("div"))));
    const part = mounted.get(parentElement);
    part.tell = (message) => setTriggerValue("message", message);
    await part.show(new TextDecoder().decode(data));
    // Streamlit also cleans up after a call that a newer one has overtaken, while the chart is still on view.
    return () => setTimeout(() => parentElement.isConnected || part.close());
  };
}

