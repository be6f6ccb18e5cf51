// The queue of requests to a board, which `gdviz/board/board.py` describes.
//
// One is in flight. Of those that wait, a newer one replaces the last if both are of the same kind.
// `send({ number, request })` carries one there, and the host hands the reply to `receive(number, sheet)`.

class Requests {
  // With `patience`, in milliseconds, one that waits goes ahead by then. That is for a host that drops older ones.
  constructor(send, patience) {
    Object.assign(this, { send, patience, waiting: [], sent: [], count: 0, isFree: true });
  }

  // The sheet, or an empty one if a newer request has made it needless.
  ask(request, kind) {
    if (kind && this.waiting.at(-1)?.kind === kind) this.waiting.pop().resolve({});
    return new Promise((resolve) => {
      this.waiting.push({ request, kind, resolve });
      if (this.isFree) this.next();
    });
  }

  next() {
    clearTimeout(this.timer);
    const entry = this.waiting.shift();
    this.isFree = !entry;
    if (this.isFree) return;
    this.sent.push({ ...entry, number: ++this.count });
    if (this.patience) this.timer = setTimeout(() => this.next(), this.patience);
    this.send({ number: this.count, request: entry.request });
  }

  receive(number, sheet) {
    while (this.sent[0]?.number <= number) {
      const entry = this.sent.shift();
      entry.resolve(entry.number === number ? sheet : {});
    }
    if (number === this.count) this.next();
  }
}

