// Mounts a Player in the page. Streamlit calls this on each rerun and keeps the element.

const BASE = location.pathname.replace(/\/$/, "");
const charts = new WeakMap();

// The server hands out the plotly.js of the installed Python package.
window.gdvizPlotly ??= new Promise((onload, onerror) => {
  const src = `${BASE}/component/gdviz.ui.elements.chart.plotly/plotly.min.js`;
  document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
});

export default async function ({ parentElement, data, setTriggerValue }) {
  if (!data?.length) return;
  await window.gdvizPlotly;
  if (!charts.has(parentElement)) {
    const Kind = parentElement.closest(".st-key-overview") ? PagePicture : Player;
    charts.set(parentElement, new Kind(parentElement.appendChild(document.createElement("div"))));
  }
  const chart = charts.get(parentElement);
  chart.onDrop = (question) => setTriggerValue("drop", question);
  await chart.show(new TextDecoder().decode(data));
  // Streamlit also cleans up after a call that a newer one has overtaken, while the chart is still on view.
  return () => setTimeout(() => parentElement.isConnected || chart.close());
}
