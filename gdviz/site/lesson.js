// Answers the lesson screen's requests from the sheets that `lesson.py` has made.

class PreparedLesson extends Prepared {
  attempt = 0;

  reply({ answer, respond, turn, open }) {
    if (turn || open) location.assign(`./${open ?? this.course[turn > 0 ? "next" : "previous"]}.html`);
    const leads = () => this.attempts[this.attempt];
    if (answer !== undefined) this.attempt = leads()[answer ? "show" : "hide"];
    if (respond !== undefined) {
      this.response = respond;
      this.attempt = leads().responses.find(([lowest, highest]) => (lowest ?? respond) <= respond && respond <= (highest ?? respond))[2];
    }
    this.attempt = leads().runs[this.sheets.indexOf(this.sheet)];
    const lesson = this.parts[this.sheet.lessons[this.attempt]];
    const quiz = lesson.quiz?.choices.length === 0 ? { ...lesson.quiz, response: this.response ?? null } : lesson.quiz;
    return { course: this.course, lesson: { ...lesson, quiz } };
  }
}

unpacked().then((pack) => {
  const host = new PreparedLesson(pack);
  const screen = new Screen(document.getElementById("board"), host);
  matchMedia("(prefers-color-scheme: dark)").onchange = () => screen.player.refit();
  screen.show(host.ask({}));
});
