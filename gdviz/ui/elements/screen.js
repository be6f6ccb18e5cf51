// Hosts the lesson screen. A drag takes the live route, and any other request a rerun of the page.

const RERUN_PATIENCE = 3000; // milliseconds. A newer request then ends a long run

class PageScreen {
  constructor(root) {
    this.id = Math.random(); // a page repeats its last reply, which may be to an earlier screen
    this.route = new LiveRoute(root.parentElement);
    this.page = new Requests((message) => this.tell({ ...message, screen: this.id }), RERUN_PATIENCE);
    const ask = (request, kind) => (request.glimpse ? this.route.requests : this.page).ask(request, kind);
    this.screen = new Screen(root, { ask });
  }

  // A sheet may also come unasked: at first, and after Back or Forward.
  show(json) {
    const { address, sheet, screen, number } = JSON.parse(json);
    this.route.open(address);
    const isReply = screen === this.id && this.page.sent.some((entry) => entry.number === number);
    return isReply ? this.page.receive(number, sheet) : this.screen.show(sheet);
  }

  close() {
    this.route.socket.close();
    this.screen.close();
  }
}

export default mounting((root) => new PageScreen(root));
