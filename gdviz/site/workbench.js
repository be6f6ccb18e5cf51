// A site's workbench: a board, with the data, the model and the optimizer to choose beside it.

const WORKBENCH = `
  <header>
    <h1></h1>
    <select aria-label="Lessons"></select>
    <span class="gdviz-buttons"><button type="button"></button></span>
  </header>
  <main></main><aside aria-label="Settings"></aside>`;
const WAITS = `<p class="gdviz-outcome" data-verdict="to do">The verdict would give this lesson's answer away, so it waits while that is hidden.</p>`;

class Workbench extends BoardView {
  constructor(root, host) {
    Object.assign(root, { className: "gdviz-workbench", innerHTML: WORKBENCH });
    const [heading, lessons, present, main, aside] = ["h1", "select", "button", "main", "aside"].map((tag) => root.querySelector(tag));
    super(main, host, { hasHandles: true });
    Object.assign(this, { heading, lessons, present, aside, folds: new Map() });
    lessons.onchange = () => this.ask({ open: lessons.value }).then(() => this.isClosed || this.player.autoplay());
    present.onclick = once(() => this.ask({ present: true }));
  }

  show(sheet) {
    const { course, lesson, title, folds } = sheet;
    this.heading.textContent = lesson?.heading ?? title;
    this.present.textContent = lesson ? "Back to the lesson" : "Present";
    const prompt = element("option", { textContent: "Lessons", selected: true, disabled: true });
    this.lessons.replaceChildren(prompt, ...course.contents.map(({ name, heading }) => new Option(heading, name)));
    for (const fold of folds) this.fold(fold.title).show(fold);
    return super.show(lesson?.hides_answer ? { ...sheet, outcome: sheet.outcome + WAITS } : sheet);
  }

  // The first is open.
  fold(title) {
    if (!this.folds.has(title)) {
      const details = element("details", { open: !this.folds.size, innerHTML: "<summary></summary><div></div>" });
      details.firstChild.textContent = title;
      this.aside.append(details);
      this.folds.set(title, new Controls(details.lastChild, this.live, (request, kind) => this.ask(request, kind)));
    }
    return this.folds.get(title);
  }

  get remedies() {
    const { lesson } = this.sheet;
    return [...(lesson?.hides_answer && lesson.reveals ? [["Show the verdict", { answer: true }]] : []), ...super.remedies];
  }
}

