// A lesson's choices, or its box for a number. The board marks the response.

class Quiz {
  constructor(root, send) {
    Object.assign(this, { root, send });
  }

  // It is built once for each lesson, so that it keeps the focus and what was typed.
  begin(quiz) {
    this.root.replaceChildren();
    if (!quiz) return;
    this.choices = quiz.choices.map((innerHTML, at) =>
      element("button", { type: "button", innerHTML, onclick: () => this.send({ respond: at + 1 }) }),
    );
    this.mark = element("b", { role: "status" });
    this.root.append(...(this.choices.length ? this.choices : [this.numberBox()]), this.mark);
  }

  numberBox() {
    const form = element("form", { innerHTML: '<label>Your answer <input type="text" maxlength="40" autocomplete="off" required></label><button>Check</button>' });
    form.onsubmit = (event) => {
      event.preventDefault();
      this.send({ respond: form.querySelector("input").value });
    };
    return form;
  }

  show({ response }, isRight) {
    this.root.dataset.mark = response === null ? "" : isRight ? "right" : "wrong";
    const wrong = this.choices.length ? "Not that one. Try another." : `Not ${response}. Try again.`;
    this.mark.textContent = response === null ? "" : isRight ? "Right." : wrong;
    this.choices.forEach((choice, at) => (choice.ariaPressed = at + 1 === response));
  }
}

