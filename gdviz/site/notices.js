// What a site says over its page: the engine's progress, and warnings.

const NOTICES = '<p role="status" hidden><span></span><progress></progress><button type="button">Stop</button></p>';

class Notices {
  // `stop` ends a long run.
  constructor(stop) {
    this.root = document.body.appendChild(element("div", { className: "gdviz-notices", innerHTML: NOTICES }));
    Object.assign(this, { status: this.root.firstChild, warnings: {} });
    [this.words, this.bar, this.stopper] = this.status.children;
    this.stopper.onclick = stop;
  }

  // Without a share, it is not known how long the work will take.
  progress(text, { share, canStop = false } = {}) {
    [this.status.hidden, this.stopper.hidden] = [!text, !canStop];
    if (!text) return;
    this.words.textContent = this.bar.ariaLabel = text;
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
  }

  // Each source has one warning at a time, which an empty text takes back.
  warn(source, text) {
    if (this.warnings[source]?.firstChild.data === text) return;
    this.warnings[source]?.remove();
    const warning = (this.warnings[source] = text ? element("p", { role: "alert", textContent: text }) : null);
    warning?.append(element("button", { type: "button", textContent: "Close", onclick: () => warning.remove() }));
    if (warning) this.root.append(warning);
  }
}

