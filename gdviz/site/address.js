// Keeps the address bar and the board the same, without loading another page.

class Address {
  // `own` is the link that the page opens on. `follow(link)` is called after Back and Forward.
  constructor(own, follow) {
    const query = new URLSearchParams(location.search);
    const isWhole = query.has("data") || query.has("example");
    const rest = isWhole ? [] : [...new URLSearchParams(own)].filter(([key]) => !query.has(key));
    this.link = `${query}` ? `${new URLSearchParams([...rest, ...query])}` : own;
    addEventListener("popstate", ({ state }) => {
      this.place = null;
      if (state) follow(state.link);
    });
  }

  // Back leads to the last lesson or screen. On a disk, only the query of an address may change.
  keep({ address: { page, link, is_own }, is_presented, course }) {
    const place = `${course.name} ${is_presented}`;
    const write = history[this.place && place !== this.place ? "pushState" : "replaceState"].bind(history, { link }, "");
    const wanted = this.place ? [`./${page}${is_own ? "" : `?${link}`}`, `?${link}`] : [location.href];
    if (this.place && link === this.link) return;
    Object.assign(this, { place, link });
    for (const address of wanted) {
      try {
        return write(address);
      } catch {} // a frame may allow neither
    }
  }
}

