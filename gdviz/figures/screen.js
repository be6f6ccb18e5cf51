// Draws a sheet on one whole screen: a lesson, or any run in a lecture.

const SCREEN = `
  <nav aria-label="Course">
    <button type="button" data-part="previous" aria-label="Previous lesson"><b>‹</b></button>
    <button type="button" data-part="contents"></button>
    <button type="button" data-part="next" aria-label="Next lesson"><span>Next</span> <b>›</b></button>
    <button type="button" data-part="leave" aria-label="Open in the workbench"></button>
  </nav>
  <section data-part="words" aria-label="Lesson" tabindex="0">
    <h1 data-part="heading" aria-live="polite" tabindex="-1"></h1>
    <div data-part="text"></div>
    <div data-part="asking"><div data-part="question"></div> <button type="button" data-part="reveal"></button></div>
    <div data-part="task"></div>
    <div data-part="reply">
      <div aria-live="polite"><div data-part="outcome"></div><div data-part="feedback"></div><div data-part="answer"></div></div>
      <div data-part="remedies" class="gdviz-buttons"></div>
    </div>
  </section>
  <div data-part="picture"><div></div></div>
  <div data-part="dock">
    <div data-part="quiz"></div>
    <div data-part="controls"></div>
    <button type="button" data-part="again" aria-label="Start again" title="Start again">↺</button>
  </div>
  <dialog data-part="list"></dialog>`;

const BRIEF = 170; // letters. On a phone, a text that is so short makes way for the reply to a try
const TURNS = { PageUp: -1, PageDown: 1, ArrowLeft: -1, ArrowRight: 1 };
const TAKES_ARROWS = "input, select, .gdviz-handle";

class Screen extends SheetView {
  constructor(root, host, progress) {
    super(root, host);
    root.classList.add("gdviz-screen");
    root.innerHTML = SCREEN;
    const parts = Object.fromEntries([...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
    Object.assign(this, { parts, written: new Map(), closing: new AbortController() });

    const player = new Player(parts.picture.firstChild, { spareHeight: () => parts.picture.clientHeight, fills: true });
    player.onArranged = () => (this.arrangement.list = player.order);
    parts.controls.before(player.button);
    this.bringToLife(player, parts.controls, true);
    this.contents = new Contents(parts.contents, parts.list, (name) => this.go({ open: name }), progress);
    this.quiz = new Quiz(parts.quiz, (request) => this.ask(request));

    parts.previous.onclick = once(() => this.turn(-1));
    parts.next.onclick = once(() => this.turn(1));
    parts.reveal.onclick = once(() => this.ask({ answer: !this.sheet.lesson.answer }));
    parts.again.onclick = once(() => this.ask({ back: true }).then(() => player.autoplay()));
    parts.leave.onclick = once(() => this.go({ present: false }));
    addEventListener("keydown", (event) => this.press(event), { capture: true, signal: this.closing.signal });
  }

  // A clicker sends Page Up and Page Down, so those turn the page whatever has the focus.
  press(event) {
    const { key, target, repeat } = event;
    if (!this.sheet || this.parts.list.open || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape" && !target.matches("input[type=text]")) this.parts.leave.click();
    if (!TURNS[key] || (key.startsWith("Arrow") && target.closest(TAKES_ARROWS))) return;
    event.preventDefault();
    if (!repeat) this.turn(TURNS[key]);
  }

  turn(offset) {
    if (this.isGoing || this.sheet.course[offset > 0 ? "next" : "previous"]) this.go({ turn: offset });
  }

  // Until the next sheet is there, a move would be made on a lesson that the student has not seen.
  go(request) {
    if (this.live.held && !this.live.handle) return; // a slider is under the pointer
    this.live.release();
    this.isGoing = this.root.classList.toggle("gdviz-going", true);
    return super.ask(request);
  }

  async ask(request, kind) {
    if (!this.isGoing) await super.ask(request, kind);
  }

  async show(sheet) {
    const { course, lesson } = sheet;
    const isNew = course.name !== this.sheet?.course.name || this.isGoing;
    const focused = document.activeElement;
    this.isGoing = this.root.classList.toggle("gdviz-going", false);
    if (isNew) this.begin(sheet);
    this.sheet = sheet;
    this.showCourse(course, lesson?.is_done);
    this.showWords(sheet);
    if (lesson?.quiz) this.quiz.show(lesson.quiz, lesson.is_right);
    this.parts.again.disabled = !(lesson && sheet.back);
    this.player.button.hidden = sheet.figure.values.length < 2;
    this.controls.show(sheet); // before the picture, which gets the room that is left
    await super.show(sheet);
    if (isNew) this.player.autoplay();
    else if (lesson?.feedback || lesson?.answer) this.parts.reply.scrollIntoView({ block: "nearest" }); // under a long text
    const isFocusLost = document.activeElement === document.body || focused.disabled;
    if (focused !== document.body && isFocusLost) this.parts.heading.focus({ preventScroll: true });
  }

  begin({ course, lesson, figure, sliders }) {
    this.root.classList.toggle("gdviz-lesson", Boolean(lesson));
    const panels = lesson?.panels ?? [...figure.chart.panels.keys()];
    this.arrangement = new Stored("sessionStorage", `gdviz panels: ${course.title}: ${course.name}`);
    const chosen = this.arrangement.list;
    const isSuitable = `${chosen.toSorted()}` === `${panels.toSorted()}`;
    this.player.order = isSuitable ? chosen : panels;
    this.live.handles.areOff = Boolean(lesson && !lesson.has_rings);
    // Where rings are the only controls, the numbers that they change take the dock.
    if (lesson?.has_rings && !sliders.length) this.parts.controls.before(this.player.status);
    else this.player.controls.append(this.player.status);
    this.live.figure = null; // so that it is drawn, even if another lesson had the same run
    this.quiz.begin(lesson?.quiz);
    this.parts.words.scrollTop = 0;
  }

  showCourse(course, isDone) {
    const { previous, next } = this.parts;
    this.contents.show(course, isDone);
    [previous.ariaDisabled, next.ariaDisabled] = [!course.previous, !course.next];
    next.classList.toggle("gdviz-onward", Boolean(isDone && course.next));
  }

  showWords({ course, lesson, title, caption, outcome }) {
    const { parts } = this;
    const heading = lesson?.heading ?? course.contents.find(({ name }) => name === course.name)?.heading ?? title;
    if (parts.heading.textContent !== heading) parts.heading.textContent = heading;
    const { text, question = "", task = "", feedback = "", answer = "", reveals = "" } = lesson ?? {};
    const words = { text: text ?? element("p", { textContent: caption }).outerHTML, question, task, outcome, feedback, answer };
    for (const [name, html] of Object.entries(words)) {
      if (this.written.get(name) === html) continue; // or a screen reader would say it again
      parts[name].innerHTML = html;
      this.written.set(name, html);
    }
    parts.reveal.hidden = !reveals;
    parts.reveal.textContent = `${answer ? "Hide" : "Show"} ${reveals}`;
    const mayMakeWay = lesson && !lesson.quiz && parts.text.textContent.length < BRIEF;
    parts.words.dataset.state = !mayMakeWay || !(feedback || answer) ? "new" : answer && lesson.is_done ? "done" : "tried";
    this.showButtons(parts.remedies, lesson ? [] : this.remedies);
  }

  close() {
    this.closing.abort();
    super.close();
  }
}

