// Draws a sheet down a page: sliders, the player, the verdict with its remedies, and the table.

class BoardView extends SheetView {
  constructor(root, host, { hasHandles = false } = {}) {
    super(root, host);
    root.classList.add("gdviz-board");
    root.innerHTML = `
      <p class="gdviz-caption"></p><div></div><div></div>
      <div aria-live="polite"></div><div class="gdviz-buttons"></div><div></div>`;
    const [caption, controls, picture, outcome, buttons, table] = root.children;
    Object.assign(this, { caption, outcome, buttons, table });
    this.bringToLife(new Player(picture), controls, hasHandles);
    followWithTable(this.player, table, { glimpse: (question) => host.ask({ glimpse: question }, "table") });
  }

  show(sheet) {
    const shown = super.show(sheet);
    this.caption.textContent = sheet.caption;
    [this.outcome.innerHTML, this.table.innerHTML] = [sheet.outcome, sheet.table];
    this.showButtons(this.buttons, this.remedies);
    this.player.onStep();
    return shown;
  }
}

