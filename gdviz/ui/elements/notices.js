// Scrolls each newly marked container into view, once the page around it has settled.
setTimeout(() => {
  for (const mark of document.querySelectorAll(".gdviz-into-view:not([data-done])")) {
    mark.dataset.done = "";
    if (!mark.closest('[data-testid="stSidebar"][data-collapsed="true"]')) {
      const container = mark.closest('[data-testid="stVerticalBlock"]');
      container.style.scrollMarginBlock = "3rem 1rem";
      container.scrollIntoView({ block: "nearest" });
    }
  }
}, 150);
