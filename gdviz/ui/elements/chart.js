// Mounts a Player in the page. Streamlit calls this on each rerun and keeps the element.

const players = new WeakMap();

// The server hands out the plotly.js of the installed Python package.
window.gdvizPlotly ??= new Promise((onload, onerror) => {
  const src = `${location.pathname.replace(/\/$/, "")}/component/gdviz.ui.elements.chart.plotly/plotly.min.js`;
  document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
});

export default async function ({ parentElement, data, setTriggerValue }) {
  if (!data?.length) return;
  await window.gdvizPlotly;
  const isNew = !players.has(parentElement);
  if (isNew) players.set(parentElement, new Player(parentElement.appendChild(document.createElement("div"))));
  const player = players.get(parentElement);
  await player.show(new TextDecoder().decode(data));

  if (isNew && parentElement.closest(".st-key-start_map")) {
    player.plot.onpointerdown = (event) => setTriggerValue("click", pointedAt(player.plot, event));
  }
  if (parentElement.closest(".st-key-overview") && !window.gdvizHasPlayed) {
    window.gdvizHasPlayed = true;
    player.autoplay();
  }
  // Streamlit also cleans up after a call that a newer one has overtaken, while the chart is still on view.
  return () => setTimeout(() => parentElement.isConnected || player.close());
}
