// Answers a board's requests from the sheets that `prepared.py` has made.

class PreparedRun extends Prepared {
  reply({ remedy }) {
    if (remedy) this.sheet = this.sheets[this.sheet.remedies.find(({ label }) => label === remedy).sheet];
    return { back: this.sheet === this.sheets[0] ? "" : "Back to the first run" };
  }
}

unpacked().then(async (pack) => {
  const host = new PreparedRun(pack);
  const board = new BoardView(document.getElementById("board"), host);
  matchMedia("(prefers-color-scheme: dark)").onchange = () => board.player.refit();
  await board.show(host.ask({}));
  board.player.autoplay();
});
