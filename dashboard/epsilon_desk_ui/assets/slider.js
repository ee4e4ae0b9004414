// What a slider does on the pages and in the interactive file alike.

// Colours the track by the verdict at each stop, with a notch wherever the verdict turns.
// `statuses` has nothing for a stop whose frame has yet to arrive.
function paintTrack(slider, labels, statuses) {
  const [bands, turns] = [[], []];
  const edge = (index) => `${(100 * Math.max(0, index - 0.5)) / (labels.length - 1)}%`;
  for (let start = 0, end = 1; start < labels.length; end += 1) {
    if (end < labels.length && statuses[end] === statuses[start]) continue;
    const isTurn = statuses[start] && statuses[end];
    bands.push(`var(--ed-track-${statuses[start] ?? "unknown"}) 0 calc(${edge(end)} - ${isTurn ? 1.5 : 0}px)`);
    if (isTurn) {
      bands.push(`var(--ed-track-turn) 0 calc(${edge(end)} + 1.5px)`);
      turns.push(`between ${labels[end - 1]} and ${labels[end]}`);
    }
    start = end;
  }
  const isComplete = statuses.every(Boolean);
  slider.style.setProperty("--ed-track", `linear-gradient(to right, ${bands.join()})`);
  slider.dataset.track = isComplete ? "complete" : "partial";
  const said = turns.length ? `The verdict turns ${turns.join(", and ")}.` : "The verdict does not turn.";
  slider.querySelector("input").ariaDescription = isComplete ? said : "";
}

// A longer sentence would push the slider out from under her finger, and a shorter one pull it.
function keepingStill(slider, parts, scroller, change) {
  const before = slider.getBoundingClientRect().top;
  for (const [part, height] of parts.map((each) => [each, each.offsetHeight])) part.style.minHeight = `${height}px`;
  change();
  scroller.scrollBy(0, slider.getBoundingClientRect().top - before);
}
