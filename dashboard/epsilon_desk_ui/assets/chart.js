// A chart whose drawing can be swapped at every frame, and saved. Python has worked out all of it.

const FAINT = { labelOpacity: 0.74, titleOpacity: 0.74, domainOpacity: 0.25, tickOpacity: 0.25 };
const INK = Object.fromEntries(["label", "title", "domain", "tick"].map((part) => [`${part}Color`, "currentColor"]));
const ON_SCREEN = {
  background: "transparent",
  padding: { top: 8, right: 2, bottom: 2, left: 2 },
  config: {
    font: '"Source Sans", Arial, sans-serif',
    view: { stroke: null },
    axis: { ...INK, ...FAINT, labelFontSize: 12, titleFontSize: 13, titleFontWeight: "normal" },
    axisY: { minExtent: 44 }, // Or the plot would shift whenever a longer number appears.
  },
};
const LINE_OF_A_CAPTION = /\S.{0,104}(?=\s|$)|\S{105}/g;

function filled({ spec, columns }, { tables, titles }) {
  const record = (name) => (row) => Object.fromEntries(columns[name].map((column, at) => [column, row[at]]));
  return {
    ...spec,
    datasets: Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, rows.map(record(name))])),
    params: Object.entries(titles).map(([name, value]) => ({ name, value })),
  };
}

class Chart {
  #data;
  #preview = null;
  #drawn = {};
  #queue = Promise.resolve();

  // `embed` is vega-embed, or a function that fetches it first.
  constructor(element, embed) {
    element.classList.add("ed-chart");
    element.edChart = this;
    this.element = element;
    this.embed = (target, spec) => embed(target, spec, { ast: true, actions: false, defaultStyle: false, renderer: "svg" });
    this.picture = element.firstElementChild ?? element.appendChild(document.createElement("div"));
    this.picture.role = "img";
    element.append(this.#saveButtons());
    new ResizeObserver(() => this.#redraw()).observe(element);
  }

  show(data) {
    this.#data = data;
    this.picture.ariaLabel = data.description;
    this.element.classList.toggle("ed-calendar", data.spec.encoding.x.type === "temporal");
    this.picture.style.height = `${data.spec.height}px`;
    this.#redraw();
  }

  // In place of what `show` gave, until it is called with null.
  preview(drawing) {
    this.#preview = drawing;
    this.#redraw();
  }

  discard() {
    this.#queue.then(() => this.view?.finalize());
  }

  #redraw() {
    this.#queue = this.#queue.then(() => this.#draw()).catch(reportError);
  }

  async #draw() {
    const [data, before, width] = [this.#data, this.#drawn, this.element.clientWidth];
    if (!data || !width) return;
    const drawing = this.#preview ?? data.drawing;
    const now = { spec: JSON.stringify(data.spec), drawing: JSON.stringify(drawing), width };
    if (Object.keys(now).every((key) => now[key] === before[key])) return;
    const spec = filled(data, drawing);
    if (now.spec !== before.spec) {
      this.view?.finalize();
      this.view = (await this.embed(this.picture, { ...spec, ...ON_SCREEN, width })).view;
      this.picture.role = "img";
      this.picture.ariaLabel = data.description;
    } else {
      for (const [name, rows] of Object.entries(spec.datasets)) this.view.data(name, rows);
      for (const { name, value } of spec.params) this.view.signal(name, value);
      if (width !== before.width) this.view.width(width);
      await this.view.resize().runAsync();
    }
    this.#drawn = now;
  }

  #saveButtons() {
    const row = Object.assign(document.createElement("p"), { className: "ed-save" });
    for (const kind of ["PNG", "SVG"]) {
      const label = { textContent: kind, ariaLabel: `Download this chart as ${kind}`, type: "button" };
      const button = row.appendChild(Object.assign(document.createElement("button"), label));
      button.title = label.ariaLabel;
      button.onclick = () => this.#save(kind.toLowerCase());
    }
    return row;
  }

  async #save(kind) {
    const { drawing, paper, caption, spec } = this.#data;
    const lines = (text) => text.match(LINE_OF_A_CAPTION) ?? [];
    const subtitle = [...lines(caption.answer), ...lines(caption.source)];
    const title = { text: lines(caption.title), subtitle, anchor: "start", fontSize: 15, offset: 14 };
    const onPaper = { ...paper, title, padding: 18, autosize: "pad", width: 600, height: spec.height };
    const { view } = await this.embed(document.createElement("div"), { ...filled(this.#data, drawing), ...onPaper });
    const name = caption.title.toLowerCase().match(/[\p{L}\d]+/gu).slice(0, 9).join("-");
    const href = await view.toImageURL(kind, kind === "png" ? 2 : 1);
    Object.assign(document.createElement("a"), { href, download: `${name}.${kind}` }).click();
    view.finalize();
  }
}
