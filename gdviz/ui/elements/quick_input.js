// After Enter the text is selected, so that the next value replaces it and is not joined to it.
function selectEntered({ key, target }) {
  if (key === "Enter" && target.matches("[data-testid=stTextInput] input, [data-testid=stNumberInput] input")) {
    target.select();
  }
}

// So it is after a click on a slider's box, unless a refused value is there to be corrected.
function selectClicked(event) {
  const { target } = event;
  const slider = target.matches("input[type=text]") && target.closest("[class*=st-key-slider_]");
  if (!slider || slider.querySelector("[role=alert]")) return;
  event.preventDefault(); // which would place the caret
  target.focus();
  target.select();
}

// A double click counts once. Its second half could land on a button that the first has just brought up.
function dropSecondClick(event) {
  if (event.detail > 1 && event.target.closest("[data-testid=stButton]")) event.stopPropagation();
}

// P presents the run, unless it is being typed.
function present(event) {
  const { key, target } = event;
  if (key !== "p" || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.closest("input:not([type=range]), textarea, [role=listbox], [role=option]")) return;
  document.querySelector(".st-key-present button")?.click();
}

export default function () {
  // Streamlit would put a link that was on its way when Back was pressed over the entry that Back reached.
  history.replaceState = () => {};
  document.addEventListener("keydown", selectEntered, true);
  document.addEventListener("keydown", present, true);
  document.addEventListener("mousedown", selectClicked, true);
  document.addEventListener("click", dropSecondClick, true);
}
