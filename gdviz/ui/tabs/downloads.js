// Fetches each download once and saves it. A note shows while it is being made, or if it fails.

const begun = (window.gdvizDownloads ??= new Set());

async function save({ name, address }, board) {
  const note = Object.assign(document.createElement("p"), { className: "gdviz-say gdviz-notice", role: "status" });
  board.appendChild(note).textContent = `Making ${name}…`;
  try {
    const response = await fetch(`${location.pathname.replace(/\/$/, "")}/${address}`);
    if (!response.ok) throw new Error(await response.text());
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    URL.revokeObjectURL(href);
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
