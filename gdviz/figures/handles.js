// The rings by which the start is dragged, with a mouse, a finger or the arrow keys.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_PIXELS = 4;
const KEY_REST = 500; // milliseconds without a key that count as letting go

class Handles {
  constructor(player, live) {
    Object.assign(this, { player, live, rings: new Map(), areOff: false });
    player.onDrawn = () => this.place();
  }

  place() {
    const { handles } = this.player.figure.chart;
    for (const { name } of handles) if (!this.rings.has(name)) this.rings.set(name, this.ring(name));
    for (const [name, ring] of this.rings) {
      const handle = handles.find((each) => each.name === name);
      ring.hidden = !handle || this.areOff || this.player.ringless.includes(handle.panel) || !ruler(this.player.plot, "x", handle.panel);
      if (ring.hidden) continue;
      const place = this.live.places[name] ?? {}; // the hand is ahead of the picture
      ring.handle = { ...handle, ...pick(place, (side) => handle.moves_along.includes(side)) };
      ring.dataset.along = handle.moves_along;
      const [left, top] = this.pixels(ring);
      ring.style.translate = `${left}px ${top}px`;
    }
  }

  // A handle that is out of view waits at the edge.
  pixels({ handle }) {
    return ["x", "y"].map((side) => ruler(this.player.plot, side, handle.panel).pixelOf(handle[side]));
  }

  move({ handle }, pixels) {
    const [x, y] = ["x", "y"].map((side, at) => ruler(this.player.plot, side, handle.panel).valueAt(pixels[at]));
    this.live.drag({ name: handle.name, x, y });
    this.place();
  }

  ring(name) {
    const ring = element("button", { type: "button", className: "gdviz-handle", tabIndex: 0 });
    Object.assign(ring, { ariaLabel: name, title: `${name}: drag it, or use the arrow keys` });
    const letGo = () => {
      clearTimeout(ring.rest);
      ring.onpointermove = null;
      if (this.live.held === name) this.live.release();
    };
    ring.onpointerdown = (down) => {
      if (down.button) return;
      clearTimeout(ring.rest);
      const [[left, top], { zoom }] = [this.pixels(ring), this.player];
      ring.setPointerCapture(down.pointerId);
      ring.onpointermove = ({ clientX, clientY }) => {
        const [across, along] = [clientX - down.clientX, clientY - down.clientY];
        if (across || along) this.move(ring, [left + across / zoom, top + along / zoom]);
      };
    };
    ring.onkeydown = (event) => {
      const way = ARROWS[event.key];
      if (!way || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      if (!ring.handle.moves_along.includes(way[0] ? "x" : "y")) return;
      const stride = event.shiftKey ? 5 * KEY_PIXELS : KEY_PIXELS;
      this.move(ring, this.pixels(ring).map((pixel, at) => pixel + stride * way[at]));
      clearTimeout(ring.rest);
      ring.rest = setTimeout(letGo, KEY_REST);
    };
    ring.onlostpointercapture = letGo;
    ring.onblur = () => ring.onpointermove || letGo();
    return this.player.stage.appendChild(ring);
  }
}

