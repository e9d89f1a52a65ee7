// Shows one stop of a film that recorder.py made. It computes no metric: every number and place comes from the film.

const TENTHS = 10;
const LINE_HEIGHT = 1.2;
const SMALLEST_SCALE = 11.01 / 12; // Pixels per point at which our smallest type is 11 pixels.
const LARGEST_SCALE = 1.6;
const SWIPE = 8; // Pixels that a finger moves before we know which way it is going.
const NARROW = 800; // Pixels. In less room than this, panels may stack.
const OWN_KEYS = /^(Arrow\w+|Home|End|Page\w+|Enter| )$/;

function make(tag, attributes = {}, ...children) {
  const inPicture = ["svg", "defs", "g", "path", "tspan"].includes(tag);
  const element = inPicture ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  element.append(...children);
  return set(element, attributes);
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element?.setAttribute(name, value);
  return element;
}

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function showShape({ element, marker }, runs) {
  const inPoints = runs.map((run) => run.map((length) => length / TENTHS));
  const outlines = inPoints.map(([x, y, ...steps]) => `M${x} ${y}l0 0 ${steps.join(" ")}`);
  element.querySelector(".outline")?.replaceChildren(...outlines.map((d) => make("path", { d })));
  set(element.querySelector(".grip"), { d: outlines.join("") });
  const markers = [];
  for (const run of marker ? inPoints : []) {
    for (let k = 0, x = 0, y = 0; k < run.length; k += 2) {
      x += run[k];
      y += run[k + 1];
      markers.push(make("path", { d: `M${x} ${y}${marker}` }));
    }
  }
  element.querySelector(".markers")?.replaceChildren(...markers);
}

function showText({ element }, [text, anchor, ...lengths]) {
  const [x, y, left = 0, top = 0, width = 0, height = 0] = lengths.map((length) => length / TENTHS);
  const lines = text.split("\n").map((line, k) => make("tspan", { x, dy: k ? `${LINE_HEIGHT}em` : 0 }, line));
  set(element.querySelector("text"), { y, "text-anchor": anchor }).replaceChildren(...lines);
  set(element.querySelector("rect"), { x: left, y: top, width, height });
}

// Two pictures on a page must not share an id: one that is hidden would take the other's clipping with it.
function makeIdsUnique(svg) {
  const prefix = `rocauc${Math.random().toString(36).slice(2)}`;
  for (const element of svg.querySelectorAll("[id], [clip-path], use, [style*='url(']")) {
    if (element.id) element.id = prefix + element.id;
    for (const link of element.attributes) {
      if (link.localName === "href") link.value = link.value.replace("#", `#${prefix}`);
      else link.value = link.value.replace("url(#", `url(#${prefix}`);
    }
  }
}

// The panels of one recorded figure, each with the tracks that move in it.
function panelsOf({ picture, panels, height, tracks }, definitions) {
  const svg = make("svg");
  svg.innerHTML = picture;
  makeIdsUnique(svg);
  definitions.append(...svg.querySelectorAll("defs")); // One panel may use another's, which may not be on show.
  tracks.forEach((track, number) => {
    track.element = svg.querySelector(`[data-track="${number}"]`);
  });
  return Array.from(svg.querySelectorAll(".panel"), (element, k) => {
    const [left, width] = panels[k];
    return { element, left, width, height, tracks: tracks.filter((track) => element.contains(track.element)) };
  });
}

const widthOf = (panels) => panels.reduce((total, { width }) => total + width, 0);

// One row or, where that would make the type too small, as many as it takes. The last panels, the curves, stay together.
function inRows(panels, room) {
  const rows = [[]];
  for (const panel of [...panels].reverse()) {
    if (rows[0].length && room < NARROW && widthOf([panel, ...rows[0]]) * SMALLEST_SCALE > room) rows.unshift([]);
    rows[0].unshift(panel);
  }
  return rows;
}

// A finger that sets off up or down is scrolling the page, and drags nothing.
function onDrag(element, act) {
  let start, isDragging;
  element.addEventListener("pointerdown", (event) => {
    [start, isDragging] = [event, event.pointerType === "mouse"];
  });
  element.addEventListener("pointermove", (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    isDragging ||= Math.abs(event.clientX - start.clientX) > Math.max(SWIPE, Math.abs(event.clientY - start.clientY));
    if (isDragging) act(event);
  });
}

// Its `position` is each slider's stop and each row's pressed button. The root announces the reader's changes to it
// with a "rocauc-moved" event, and takes a new one from a "rocauc-move" event.
class Explorer {
  constructor(root) {
    const { film, description, sliders, buttons } = JSON.parse(root.dataset.recording);
    delete root.dataset.recording;
    Object.assign(this, { root, description, sliders, buttons });
    this.position = { stops: sliders.map(({ start }) => start), pressed: buttons.map(({ start }) => start) };
    this.definitions = make("defs");
    this.spoken = make("div", { class: "spoken", role: "status" });
    root.addEventListener("rocauc-move", (event) => this.goTo(event.detail));
    // JupyterLab would also act on these keys, and move to another cell. Shift+Enter still reaches it.
    root.addEventListener("keydown", (event) => {
      const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
      if (plain && OWN_KEYS.test(event.key)) event.stopPropagation();
    });
    // Colab gives each output a frame as high as its content, which says nothing of the screen.
    if (window !== window.top) root.style.setProperty("--screen", `${screen.availHeight - 100}px`);
    unpack(film).then((unpacked) => this.load(unpacked));
  }

  load({ opening, views }) {
    this.opening = panelsOf(opening, this.definitions);
    this.views = views.map((row, k) =>
      row.map((view) => (view ? panelsOf(view, this.definitions)[0] : this.opening[this.buttons[k].panel])),
    );
    for (const track of new Set([...this.opening, ...this.views.flat()].flatMap(({ tracks }) => tracks))) {
      if (["threshold", "point"].includes(track.role) && track.states.length > 1) this.addGrip(track);
    }
    this.arrange();
    // In the next frame, since arranging changes the height of what is being watched.
    new ResizeObserver(() => requestAnimationFrame(() => this.arrange())).observe(this.root);
  }

  // The sliders stand between each two rows, so that every panel has them beside it on however small a screen.
  arrange() {
    const rows = inRows(this.opening, this.root.clientWidth || Infinity);
    const shape = rows.map((row) => row.length).join();
    if (shape === this.shape) return;
    this.shape = shape;
    const [width, { height }] = [Math.max(...rows.map(widthOf)), this.opening[0]];
    const stacked = rows.length > 1;
    this.slots = [];
    const parts = rows.flatMap((row, down) => {
      const frame = { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: stacked ? "xMidYMin" : "xMinYMin" };
      const svg = make("svg", { role: "img", "aria-label": this.description, ...frame }, this.definitions);
      let x = (width - widthOf(row)) / 2;
      for (const panel of row) {
        this.slots.push(svg.appendChild(make("g", { transform: `translate(${x})` })));
        x += panel.width;
      }
      const sliders = stacked && !down ? [] : this.sliders.map((_, k) => this.makeSlider(k));
      const buttons = this.buttons.flatMap(({ panel }, k) => (row.includes(this.opening[panel]) ? this.makeButtons(k) : []));
      return [make("div", { class: "rocauc-controls" }, ...sliders, ...buttons), make("div", { class: "picture" }, svg)];
    });
    this.root.classList.toggle("stacked", stacked);
    this.root.style.setProperty("--widest", `${width * LARGEST_SCALE}px`);
    this.root.style.setProperty("--lowest", `${height * SMALLEST_SCALE}px`);
    this.root.replaceChildren(...parts, this.spoken);
    this.show();
  }

  makeSlider(k) {
    const { label, options } = this.sliders[k];
    const input = make("input", { type: "range", max: options.length - 1, "aria-label": label, "data-slider": k });
    // The handle jumps to a finger as it lands. That counts only once the finger has dragged it, or has tapped.
    let isUnsure = false;
    const follow = () => {
      isUnsure = false;
      this.change("stops", k, input.valueAsNumber);
    };
    input.addEventListener("pointerdown", (event) => {
      isUnsure = event.pointerType === "touch";
    });
    input.addEventListener("input", () => isUnsure || follow());
    input.addEventListener("pointerup", follow);
    input.addEventListener("pointercancel", () => this.show());
    input.addEventListener("touchend", () => {
      isUnsure = false;
      this.show();
    });
    onDrag(input, follow);
    input.addEventListener("click", () => input.focus()); // Safari leaves it unfocused.
    const widest = Math.max(...options.map((text) => text.length)); // Or the slider would change length as it moves.
    const readout = make("output", { "aria-hidden": true, style: `min-width: ${widest}ch` });
    return make("label", { class: "slider" }, make("span", {}, label), input, readout);
  }

  makeButtons(k) {
    const { label, options } = this.buttons[k];
    const buttons = options.map((option, place) => {
      const button = make("button", { type: "button", "data-row": k, value: place }, option);
      button.addEventListener("click", () => this.change("pressed", k, place));
      return button;
    });
    return make("span", { class: "choices", role: "group", "aria-label": label }, label, ...buttons);
  }

  change(kind, k, value) {
    this.goTo({ ...this.position, [kind]: this.position[kind].with(k, value) });
    this.root.dispatchEvent(new CustomEvent("rocauc-moved", { detail: this.position }));
  }

  goTo(position) {
    this.position = position;
    if (this.slots) this.show();
  }

  stateOf(track, stops) {
    return track.states[track.at[stops.reduce((frame, stop, k) => frame * this.sliders[k].options.length + stop, 0)]];
  }

  show() {
    const { stops, pressed } = this.position;
    for (const input of this.root.querySelectorAll("input")) {
      const k = input.dataset.slider;
      input.value = stops[k];
      input.nextSibling.textContent = this.sliders[k].options[stops[k]];
      set(input, { "aria-valuetext": input.nextSibling.textContent });
    }
    for (const button of this.root.querySelectorAll("button")) {
      set(button, { "aria-pressed": Number(button.value) === pressed[button.dataset.row] });
    }
    const panels = [...this.opening];
    this.buttons.forEach(({ panel }, k) => {
      panels[panel] = this.views[k][pressed[k]];
    });
    panels.forEach(({ element, left }, k) => {
      if (element.parentNode !== this.slots[k]) this.slots[k].replaceChildren(set(element, { transform: `translate(${-left})` }));
    });
    const tracks = panels.flatMap((panel) => panel.tracks);
    for (const track of tracks) {
      const state = this.stateOf(track, stops);
      if (state !== track.shown) (typeof state[0] === "string" ? showText : showShape)(track, state);
      track.shown = state;
    }
    const captions = tracks.filter((track) => track.role === "caption");
    this.spoken.textContent = captions.map((track) => track.shown[0]).join(". ");
  }

  addGrip(track) {
    const grip = track.element.appendChild(make("path", { class: "grip" }));
    grip.addEventListener("mousedown", (event) => event.preventDefault()); // Or text is selected.
    grip.addEventListener("pointerdown", (event) => grip.setPointerCapture(event.pointerId));
    onDrag(grip, (event) => this.drag(track, event));
    grip.addEventListener("pointerup", () => this.root.querySelector("input").focus({ preventScroll: true }));
  }

  // Moves the first slider to the stop at which the line or the point lies nearest to the pointer.
  drag(track, event) {
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(track.element.getScreenCTM().inverse());
    const [now, ...others] = this.position.stops;
    const distances = this.sliders[0].options.map((_, stop) => {
      const [x, y] = this.stateOf(track, [stop, ...others])[0] ?? [Infinity, Infinity];
      const gap = Math.hypot(x - TENTHS * pointer.x, track.role === "point" ? y - TENTHS * pointer.y : 0);
      return gap + 1e-6 * Math.abs(stop - now); // Of stops in the same place, the one that we are nearest to.
    });
    this.change("stops", 0, distances.indexOf(Math.min(...distances)));
  }
}

for (const root of document.querySelectorAll(".rocauc-explorer[data-recording]")) new Explorer(root);
