// Makes the answer follow a slider while it moves. Streamlit reports a slider only once it is let
// go, so the frames for all its stops are fetched beforehand, unless they come with the page.
// Nothing is worked out here.

// A thumb that rests this long may be let go there, so the other sliders' frames are fetched.
const REST = 60;
// A slow model gets no more replies than this until a slider is touched.
const REPLIES_UNASKED = 15;
// These travel on their own, so that a drag can begin before the rest are worked out.
const [NEAREST, HEAD_START] = [14, 60];
const MOST_KEPT = 3000;
const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

let page = null; // What the server last drew.
const frames = new Map();
const moved = new Map(); // By path: the sliders that are ahead of `page`.
const originals = new WeakMap(); // What each replaced part held.
let touched = null; // The path of the slider that was last used.
let isHeld = false;
let fetching = { key: "", replies: 0 };
let restTimer;

const main = () => document.querySelector(".stMain");
const liveParts = () => [...main().querySelectorAll("[data-live]")];
const paths = () => Object.keys(page?.stops ?? {});
const keyOf = (position) => page.fixed + JSON.stringify(position);
const sliderAt = (path) => main().querySelector(`[class*="-${path.replaceAll(".", "-")}-slider-"]`);
const pathOf = (element) => paths().find((path) => sliderAt(path)?.contains(element));
const isAtRest = (position) => keyOf(position) === keyOf(page.at);

function position() {
  const ahead = [...moved].filter(([path, { input }]) => input.isConnected && path in page.at);
  return { ...page.at, ...Object.fromEntries(ahead.map(([path, { value }]) => [path, value])) };
}

const along = (path, from) => page.stops[path].map(([, value]) => ({ ...from, [path]: value }));

function show() {
  if (!page) return;
  const here = position();
  const frame = isAtRest(here) ? null : frames.get(keyOf(here));
  // With no frame yet, the last one stays and is dimmed.
  main().dataset.preview = isAtRest(here) ? "none" : frame ? "shown" : "waiting";
  if (frame !== undefined) {
    const [held, change] = [isHeld && sliderAt(touched), () => replaceParts(frame?.parts ?? {})];
    if (held) keepingStill(held, liveParts(), main(), change);
    else change();
    // Even at rest, since the chart's own new drawing may arrive a moment after the page's.
    main().querySelector(".ed-chart")?.edChart.preview(frames.get(keyOf(here))?.drawing ?? null);
    shadeTiles(frame?.shades);
  }
  for (const path of paths()) {
    const [slider, labels] = [sliderAt(path), page.stops[path].map(([label]) => label)];
    if (!slider?.querySelector("input")) continue;
    const statuses = along(path, here).map((each) => (isAtRest(each) ? page : frames.get(keyOf(each)))?.status);
    // While one slider moves, the others keep their colours until new ones arrive.
    if (statuses.every(Boolean) || !isHeld || path === touched) paintTrack(slider, labels, statuses);
    else slider.dataset.track = "partial";
    const box = slider.nextElementSibling;
    if (here[path] === page.at[path]) delete box.dataset.ahead;
    else box.dataset.ahead = moved.get(path).label;
  }
}

function shadeTiles(shades) {
  main().querySelectorAll(".ed-map i").forEach((tile, index) => {
    if (shades) tile.dataset.next = shades[index];
    else delete tile.dataset.next;
  });
}

function replaceParts(parts) {
  for (const part of liveParts()) {
    const wanted = parts[part.dataset.live] ?? originals.get(part)?.first;
    if (wanted === undefined || wanted === originals.get(part)?.now) continue;
    originals.set(part, { first: originals.get(part)?.first ?? part.innerHTML, now: wanted });
    part.innerHTML = wanted;
  }
}

// The nearest stops first, and those of a slider that is being held before any other's.
function missing(here) {
  const wanted = paths().flatMap((path) => {
    const at = page.stops[path].findIndex(([, value]) => value === here[path]);
    const head = isHeld && path === touched ? -1000 : 0;
    return along(path, here).map((each, index) => [head + Math.abs(index - at), each]);
  });
  const unknown = wanted.filter(([, each]) => !isAtRest(each) && !frames.has(keyOf(each)));
  return [...new Map(unknown.sort(([a], [b]) => a - b).map(([, each]) => [keyOf(each), each]))];
}

async function fetchFrames() {
  if (!page?.address) return;
  const here = position();
  if (fetching.key !== keyOf(here)) {
    fetching.overtaken?.abort();
    fetching = { key: keyOf(here), replies: 0, overtaken: new AbortController() };
  }
  const [job, wanted] = [fetching, missing(here)];
  if (job.isBusy || !wanted.length || (job.replies >= REPLIES_UNASKED && !isHeld)) return;
  job.isBusy = true;
  if (frames.size > MOST_KEPT) frames.clear();
  const nearest = fetchBatch(wanted.splice(0, job.replies ? 0 : NEAREST));
  await Promise.race([nearest, new Promise((resolve) => setTimeout(resolve, HEAD_START))]);
  const counts = await Promise.all([nearest, fetchBatch(wanted, job.overtaken.signal)]);
  Object.assign(job, { isBusy: false, replies: job.replies + 1 });
  if (counts.some(Boolean) && job === fetching) fetchFrames();
}

async function fetchBatch(wanted, signal) {
  if (!wanted.length || !page) return 0;
  const [here, positions] = [position(), wanted.map(([, each]) => each)];
  const held = isHeld ? positions.filter((each) => each[touched] !== here[touched]).length : 0;
  const body = JSON.stringify({ ...page.request, positions, held });
  // If this fails, letting go still gives the answer.
  const arrived = await fetch(page.address, { method: "POST", body, signal }).then((reply) => reply.json()).catch(() => []);
  arrived.forEach((frame, index) => frames.set(wanted[index][0], frame));
  show();
  return arrived.length;
}

function onMove(input) {
  const [path, label] = [pathOf(input), input.getAttribute("aria-valuetext")];
  const stop = page?.stops[path]?.find(([each]) => each === label);
  if (!stop) return;
  moved.set(path, { input, label, value: stop[1] });
  clearTimeout(restTimer);
  restTimer = setTimeout(fetchFrames, REST);
}

function grab(event) {
  const path = pathOf(event.target);
  if (!path) return;
  [touched, isHeld] = [path, true];
  fetchFrames();
}

function letGo() {
  if (!isHeld) return;
  isHeld = false;
  fetchFrames();
}

// Streamlit would rerun the page at every repeat of a held key. As with a drag, only the last counts.
function holdKeysLikeADrag() {
  let held = null;
  function nudge(input, step) {
    const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;
    setValue.call(input, Number(input.value) + step); // Past React's own setter, so that it notices.
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  function finish() {
    if (!held) return;
    const { target, key } = held;
    held = null;
    nudge(target, -STEPS[key]);
    target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }
  addEventListener("keydown", (event) => {
    if (!event.isTrusted || !(event.key in STEPS) || !pathOf(event.target)) return;
    grab(event);
    if (!event.repeat) return;
    event.preventDefault();
    event.stopPropagation();
    held = event;
    nudge(event.target, STEPS[event.key]);
  }, true);
  for (const end of ["keyup", "focusout"]) addEventListener(end, () => held && (finish(), letGo()), true);
  addEventListener("keyup", letGo, true);
}

function listen() {
  addEventListener("pointerdown", grab, true);
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, letGo, true);
  holdKeysLikeADrag();
  const isNew = (node) => node.querySelector?.("[data-live], input") || node.matches?.("[data-live]");
  new MutationObserver((changes) => {
    const moves = changes.filter(({ oldValue, target }) => oldValue && oldValue !== target.getAttribute("aria-valuetext"));
    for (const { target } of moves) onMove(target);
    if (moves.length || changes.some(({ addedNodes }) => [...addedNodes].some(isNew))) show();
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-valuetext"], attributeOldValue: true });
}

let isListening = false;

export default function ({ data }) {
  if (!isListening) listen();
  isListening = true;
  page = data;
  if (data.frames) frames.clear();
  for (const [at, frame] of data.frames ?? []) frames.set(keyOf(at), frame);
  for (const [path, { value }] of moved) if (value === page.at[path]) moved.delete(path);
  show();
  if (!isHeld) fetchFrames();
  return () => {
    if (page !== data) return;
    page = null;
    moved.clear();
    delete main().dataset.preview;
    // A slider may outlive the answer that coloured it.
    for (const slider of main().querySelectorAll("[data-track]")) delete slider.dataset.track;
  };
}
