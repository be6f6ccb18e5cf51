// Mounts a Player in the page. Streamlit calls this on each rerun and keeps the element.

// What addresses are relative to, as those of Streamlit's own scripts were. The address bar may since have changed.
const BASE = performance.getEntriesByType("navigation")[0].name;
const charts = new WeakMap();

// The server hands out the plotly.js of the installed Python package.
window.gdvizPlotly ??= new Promise((onload, onerror) => {
  const src = new URL("component/gdviz.ui.elements.chart.plotly/plotly.min.js", BASE);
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
