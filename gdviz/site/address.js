// Keeps the address bar and the board the same, without loading another page.

class Address {
  // `own` is the link that the page opens on. `follow(link)` is called after Back and Forward.
  constructor(own, keys, follow) {
    const given = [...new URLSearchParams(location.search)].filter(([key]) => keys.includes(key)); // a host may add others
    const has = (wanted) => given.some(([key]) => key === wanted);
    const rest = has("data") || has("example") ? [] : [...new URLSearchParams(own)].filter(([key]) => !has(key));
    this.link = given.length ? `${new URLSearchParams([...rest, ...given])}` : own;
    this.write("replaceState", [location.href]);
    addEventListener("popstate", ({ state }) => state && follow(state.link));
  }

  // Back leads to the last lesson or screen.
  keep({ address: { page, link, is_own }, is_presented, course }, isFromAddress) {
    const place = `${course.name} ${is_presented}`;
    const [isSame, isElsewhere] = [link === this.link, this.place && place !== this.place];
    Object.assign(this, { place, link });
    if (isFromAddress || isSame) return;
    this.write(isElsewhere ? "pushState" : "replaceState", [`./${page}${is_own ? "" : `?${link}`}`, `?${link}`]);
  }

  // The first address that is allowed. On a disk only the query may change, and in a frame perhaps nothing.
  write(how, addresses) {
    for (const address of addresses) {
      try {
        return history[how]({ link: this.link }, "", address);
      } catch {}
    }
  }
}

