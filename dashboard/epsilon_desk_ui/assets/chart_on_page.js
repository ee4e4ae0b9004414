// Puts a Chart on a Streamlit page, with the copy of Vega that Streamlit ships.

export default function ({ data, parentElement }) {
  async function embed(target, spec, options) {
    const [load] = Object.values(await import(new URL(data.loader, location.href)));
    const vega = await load();
    return vega.embed(target, spec, { ...options, expr: vega.expressionInterpreter });
  }
  const chart =
    parentElement.querySelector(".ed-chart")?.edChart ??
    new Chart(parentElement.appendChild(document.createElement("div")), embed);
  chart.show(data);
  return () => chart.discard();
}
