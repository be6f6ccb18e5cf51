// The bar that shows a student's progress, and the list of lessons that it opens.

class Contents {
  // `progress` is where it is kept, if that is not in the browser. It cannot then be cleared.
  constructor(button, dialog, open, progress) {
    Object.assign(this, { button, dialog, open, progress });
    button.innerHTML = '<span>Lessons</span><span class="gdviz-bar"></span>';
    dialog.innerHTML = `
      <header><h2></h2><button type="button">Close</button></header><div></div>
      <footer><span></span><button type="button">Clear my progress</button></footer>`;
    [this.heading, this.count] = ["h2", "footer span"].map((part) => dialog.querySelector(part));
    const [close, clear] = dialog.querySelectorAll("button");
    button.onclick = () => {
      this.list();
      dialog.showModal();
      dialog.querySelector("[aria-current=true]")?.focus();
    };
    clear.hidden = Boolean(progress);
    close.onclick = () => dialog.close();
    dialog.onclick = ({ target, detail }) => target === dialog && detail < 2 && dialog.close(); // beside it
    clear.onclick = once(() => {
      const isUndone = this.cleared && !this.progress.list.length;
      [this.progress.list, this.cleared] = isUndone ? [this.cleared, null] : [[], this.progress.list];
      clear.textContent = isUndone ? "Clear my progress" : "Bring it back";
      this.list();
      this.drawBar();
    });
    dialog.onclose = () => {
      this.cleared = null;
      clear.textContent = "Clear my progress";
    };
  }

  show(course, isDone) {
    this.course = course;
    this.progress ??= progressIn(course.title);
    if (isDone) this.progress.add(course.name);
    this.drawBar();
  }

  drawBar() {
    const { contents, name: current } = this.course;
    const [lessons, done] = [contents.filter(({ counts }) => counts), this.progress.list];
    const pieces = lessons.map(({ name }) => {
      const piece = element("i");
      piece.classList.toggle("gdviz-is-done", done.includes(name));
      piece.classList.toggle("gdviz-is-open", name === current);
      return piece;
    });
    this.button.lastChild.replaceChildren(...pieces);
    this.count.textContent = `${lessons.filter(({ name }) => done.includes(name)).length} of ${lessons.length} done`;
    this.button.ariaLabel = `Lessons: ${this.count.textContent}`;
  }

  list() {
    const [{ title, contents, name: current }, done] = [this.course, this.progress.list];
    this.heading.textContent = this.dialog.ariaLabel = title;
    const rows = contents.flatMap(({ name, heading, section }, at) => {
      const row = element("button", { type: "button", textContent: heading, ariaCurrent: name === current });
      if (done.includes(name)) row.append(element("b", { textContent: "✓", role: "img", ariaLabel: "done" }));
      row.onclick = once(() => {
        this.dialog.close();
        this.open(name);
      });
      const isNewSection = section && section !== contents[at - 1]?.section;
      return isNewSection ? [element("h3", { textContent: section }), row] : [row];
    });
    this.dialog.children[1].replaceChildren(...rows);
  }
}

