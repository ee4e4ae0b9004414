// The interactive file: each slider picks among frames that Python has worked out.

async function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function bringToLife(section) {
  const data = JSON.parse(section.querySelector("script").textContent);
  const frames = await unpacked(data.frames);
  const [form, inputs] = [section.querySelector("form"), [...section.querySelectorAll("input")]];
  const parts = [...section.querySelectorAll("[data-live]")];
  const chart = new Chart(section.querySelector(".chart"), window.vegaEmbed);
  const frameAt = (stops) => frames[stops.reduce((index, stop, at) => index * data.labels[at].length + stop, 0)];

  function show() {
    const stops = inputs.map((input) => input.valueAsNumber);
    const frame = frameAt(stops);
    for (const part of parts) part.innerHTML = frame.parts[part.dataset.live];
    inputs.forEach((input, at) => {
      const labels = data.labels[at];
      input.previousElementSibling.textContent = labels[stops[at]];
      input.setAttribute("aria-valuetext", labels[stops[at]]);
      input.disabled = false;
      paintTrack(input.parentElement, labels, labels.map((_, stop) => frameAt(stops.with(at, stop)).status));
    });
    const isMoved = form.toggleAttribute("data-moved", inputs.some((input) => input.value !== input.defaultValue));
    const said = [...section.querySelectorAll(".ed-verdict p")].map((each) => each.textContent);
    const answer = [...said, ...(isMoved ? ["The sliders were moved from the sender's values."] : [])].join(" ");
    chart.show({ ...data.chart, drawing: frame.drawing, caption: { ...data.chart.caption, answer } });
  }

  form.oninput = ({ target }) => keepingStill(target, parts, document.scrollingElement, show);
  form.onreset = () => setTimeout(show);
  show();
}

for (const section of document.querySelectorAll("section")) await bringToLife(section);
document.getElementById("still").remove();
