// Which lessons are done, kept in the browser. docs/course.md gives the format.

// A frame may be refused any storage. The value then lasts only as long as the page.
class Stored {
  constructor(storage, key) {
    Object.assign(this, { storage, key });
  }

  get list() {
    try {
      const stored = JSON.parse(window[this.storage].getItem(this.key));
      if (!this.unsaved) return Array.isArray(stored) ? stored : [];
    } catch {}
    return this.unsaved ?? [];
  }

  add(value) {
    if (!this.list.includes(value)) this.list = [...this.list, value];
  }

  set list(values) {
    try {
      window[this.storage].setItem(this.key, JSON.stringify(values));
    } catch {
      this.unsaved = values;
    }
  }
}

const progressIn = (course) => new Stored("localStorage", `gdviz progress 1: ${course}`);

