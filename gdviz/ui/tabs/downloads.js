// Fetches each download once and saves it. A note shows while it is being made, or if it fails.

const begun = (window.gdvizDownloads ??= new Set());
const BASE = performance.getEntriesByType("navigation")[0].name; // as in chart.js
const TIME_TO_SAVE = 600_000; // milliseconds. An iPhone asks first, and reads the file only after the answer

async function save({ name, address }, board) {
  const note = Object.assign(document.createElement("p"), { className: "gdviz-say gdviz-notice", role: "status" });
  board.appendChild(note).textContent = `Making ${name}…`;
  try {
    const response = await fetch(new URL(address, BASE));
    if (!response.ok) throw new Error(await response.text());
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE);
    note.remove();
  } catch (error) {
    note.textContent = `${name} was not saved. ${error.message}`;
    document.addEventListener("click", () => note.remove(), { once: true });
  }
}

export default function ({ parentElement, data }) {
  for (const download of data ?? []) {
    if (!begun.has(download.address)) save(download, parentElement);
    begun.add(download.address);
  }
}
