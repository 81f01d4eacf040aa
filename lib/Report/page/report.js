"use strict";
// Text from sources enters the page only as text nodes, never as markup.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const [LOCATION, KERNEL] = [0, 1];
const [OCCUPANCY, SPILLS, LOCAL] = ["Occupancy", "Spills", "Local"].map(
  (title) => data.columns.findIndex((column) => column.title === title));
const view = { column: null, descending: false, chosen: null };

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const percent = (fraction) => `${+(100 * fraction).toFixed(1)}%`;
const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** Fills `list` a batch at a time, so that thousands of items cost no more than the first few. */
function showInBatches(list, more, items, render, onShown = () => {}) {
  const BATCH = 100;
  let shown = 0;
  more.onclick = () => {
    list.append(...items.slice(shown, shown + BATCH).map(render));
    shown = Math.min(shown + BATCH, items.length);
    more.hidden = shown === items.length;
    onShown(shown);
  };
  more.onclick();
}

// The totals, the findings and the limits

function showTotals() {
  const s = data.summary;
  const noun = (count, one, many = `${one}s`) => [count, count === 1 ? one : many];
  const add = (level, [count, label]) =>
    byId("totals").append(html("li", { class: count ? level : "" }, html("b", {}, count), label));
  add("", noun(s.files, "file"));
  add("", noun(s.launches, "launch", "launches"));
  for (const kind of ["known", "bounded", "unknown"]) add("", [s[kind], kind]);
  if (s.lost) add("", [s.lost, "lost"]);
  for (const level of ["error", "warning", "remark"]) add(level, noun(s[`${level}s`], level));
}

function showFindings() {
  const list = byId("findings");
  for (const failure of data.failures)
    list.append(html("div", { class: "finding error" }, html("b", {}, "not analysed"), failure));
  showInBatches(list, byId("more-findings"), data.findings, (f) =>
    html("div", { class: `finding ${f.level}` },
      html("div", {}, html("b", {}, f.level), f.message),
      html("div", { class: "quiet" }, `${f.place} · ${f.check}`),
      html("pre", {}, `${f.code}\n`, html("span", {}, f.marks)),
      ...f.notes.map((note) => html("div", { class: "quiet" }, note))));
  if (!list.children.length) list.append(html("p", { class: "quiet" }, "None."));
}

function showLimits() {
  byId("limits").hidden = !data.limits.length;
  showInBatches(byId("limits").querySelector("tbody"), byId("more-limits"), data.limits, (cells) =>
    html("tr", {}, ...cells.map((text) => html("td", {}, text))));
}

// The table

function matchingLaunches() {
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  const target = byId("target-filter").value;
  const launches = data.launches.filter((launch) => {
    const names = launch.targets.map((t) => t.name);
    launch.text ??= [...launch.cells, ...names, ...launch.alike].join(" ").toLowerCase();
    return words.every((word) => launch.text.includes(word)) && (!target || names.includes(target));
  });
  const at = view.column;
  if (at === null) return launches;
  const sign = view.descending ? -1 : 1;
  if (!data.columns[at].ordered)
    return launches.sort((a, b) => sign * naturally(a.cells[at], b.cells[at]));
  // What is unknown comes last, whichever the direction.
  return launches.sort(({ order: a }, { order: b }) =>
    (a[at] === null) - (b[at] === null) || sign * (a[at] - b[at]));
}

function tableRow(launch) {
  const cells = launch.cells.map((text, at) => {
    const numeric = data.columns[at].numeric;
    const shown = numeric ? text.replace("<=", "≤").replace(">=", "≥") : text;
    const classes = [numeric ? "numeric" : "", text === "?" || text === "-" ? "blank" : ""];
    if ((at === SPILLS || at === LOCAL) && launch.order[at] > 0) classes.push("spilled");
    return html("td", { class: classes.join(" "), title: shown }, shown);
  });
  const meter = html("span", { class: "meter" });
  meter.style.setProperty("--fill", percent(launch.order[OCCUPANCY] ?? 0));
  cells[OCCUPANCY].append(meter);

  const row = html("tr", { tabindex: 0 }, ...cells);
  if (launch === view.chosen) row.setAttribute("aria-current", "true");
  row.addEventListener("click", () => {
    document.querySelector("tr[aria-current]")?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "true");
    choose(launch);
  });
  row.addEventListener("keydown", (event) => event.key === "Enter" && row.click());
  return row;
}

function showTable() {
  const launches = matchingLaunches();
  if (!launches.includes(view.chosen)) choose(launches[0]);
  const body = html("tbody", {});
  byId("launches").tBodies[0].replaceWith(body);
  byId("launches").parentElement.scrollTop = 0;
  const rows = launches.length < data.launches.length ? "matching rows" : "rows";
  showInBatches(body, byId("more"), launches, tableRow,
    (shown) => (byId("count").textContent = `${shown} of ${launches.length} ${rows}`));
}

function setUpTable() {
  data.columns.forEach((column, at) => {
    const head = html("th", { class: column.numeric ? "numeric" : "" }, html("button", {}, column.title));
    head.addEventListener("click", () => {
      view.descending = view.column === at && !view.descending;
      view.column = at;
      document.querySelector("th[aria-sort]")?.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", view.descending ? "descending" : "ascending");
      showTable();
    });
    byId("launches").tHead.rows[0].append(head);
  });
  const names = new Set(data.launches.flatMap((launch) => launch.targets.map((t) => t.name)));
  for (const name of [...names].sort(naturally)) byId("target-filter").append(html("option", {}, name));
  byId("filter").addEventListener("input", showTable);
  byId("target-filter").addEventListener("change", () => {
    view.chosen = null;
    showTable();
  });
  byId("target").addEventListener("change", showCharts);
  byId("launches").parentElement.addEventListener("scroll", ({ target: pane }) => {
    const nearEnd = pane.scrollHeight - pane.scrollTop < 2 * pane.clientHeight;
    if (nearEnd && !byId("more").hidden) byId("more").click();
  });
  if (SPILLS >= 0)
    byId("build-legend").textContent =
      `Spills are bytes stored, and Local is bytes per thread. ${data.builtFor}`;
}

// The curves

const FRAME = { width: 440, height: 190, left: 38, right: 424, top: 18, bottom: 168 };

/** A curve is a list of [x, warps]; the warps hold up to and including that x. */
function chart({ title, steps, target, at, limit, limitName, format, note }) {
  const readout = html("span", { class: "quiet" }, note);
  const figure = html("figure", {}, html("figcaption", {}, title, readout));
  if (!steps?.length) return figure;

  const last = steps.at(-1)[0];
  const x = (value) => FRAME.left + (value / last) * (FRAME.right - FRAME.left);
  const y = (warps) => FRAME.bottom - (warps / target.maxWarps) * (FRAME.bottom - FRAME.top);
  const plot = svg("svg", {
    viewBox: `0 0 ${FRAME.width} ${FRAME.height}`, role: "img",
    "aria-label": `Occupancy against ${title.toLowerCase()}`,
  });
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    const height = y(share * target.maxWarps);
    plot.append(
      svg("line", { class: "grid", x1: FRAME.left, x2: FRAME.right, y1: height, y2: height }),
      svg("text", { x: FRAME.left - 6, y: height + 4, "text-anchor": "end" }, percent(share)));
  }
  const tick = 2 ** Math.ceil(Math.log2(last / 5));
  for (let value = 0; value <= last; value += tick)
    plot.append(svg("text", { x: x(value), y: FRAME.height - 6, "text-anchor": "middle" }, format(value)));

  const path = `M${x(0)},${y(steps[0][1])}` + steps.map(([to, warps]) => `V${y(warps)}H${x(to)}`).join("");
  plot.append(
    svg("path", { class: "area", d: `${path}V${y(0)}H${x(0)}Z` }),
    svg("path", { class: "curve", d: path }));
  if (limit > 0 && limit < last)
    plot.append(
      svg("line", { class: "limit", x1: x(limit), x2: x(limit), y1: FRAME.top, y2: FRAME.bottom }),
      svg("text", { x: x(limit), y: FRAME.top - 8, "text-anchor": "middle" }, limitName));

  const warpsAt = (value) => steps.find(([to]) => value <= to)?.[1] ?? 0;
  const describe = (value, warps) => `${format(value)}: ${percent(warps / target.maxWarps)}`;
  if (at !== null && target.warps !== null) {
    readout.textContent = describe(at, target.warps);
    plot.append(svg("circle", { class: "point", cx: x(Math.min(at, last)), cy: y(target.warps), r: 6 }));
  }
  const resting = readout.textContent;
  plot.addEventListener("pointerleave", () => (readout.textContent = resting));
  plot.addEventListener("pointermove", (event) => {
    const across = (event.offsetX * FRAME.width) / plot.clientWidth;
    const value = Math.round(((across - FRAME.left) / (FRAME.right - FRAME.left)) * last);
    if (value > 0 && value <= last) readout.textContent = describe(value, warpsAt(value));
  });
  figure.append(plot);
  return figure;
}

function showCharts() {
  const target = view.chosen.targets[byId("target").selectedIndex];
  const [byBlock, byRegisters, byShared] = target.curves.map((index) => data.curves[index]);
  const noBlock = "the block size is not known";
  const bytes = (value) => (value < 1024 ? `${value} B` : `${+(value / 1024).toFixed(1)} KiB`);
  byId("charts").replaceChildren(
    chart({ title: "Block size", steps: byBlock, target, at: target.threads, format: String,
            limit: target.maxThreads, limitName: "bound", note: noBlock }),
    chart({ title: "Registers per thread", steps: byRegisters, target, at: target.registers,
            format: String, limit: target.registerCap, limitName: "cap",
            note: byRegisters ? "not known without a build" : noBlock }),
    chart({ title: "Shared memory per block", steps: byShared, target, at: target.shared,
            format: bytes, note: noBlock }));
}

function choose(launch) {
  view.chosen = launch;
  byId("detail").hidden = !launch;
  if (!launch) return;
  byId("kernel").textContent = launch.cells[KERNEL];
  byId("place").textContent = launch.cells[LOCATION];
  byId("code").textContent = launch.code;
  byId("reasons").replaceChildren(...launch.reasons.map((reason) => html("li", {}, reason)));
  byId("alike").hidden = !launch.alike.length;
  byId("alike").firstChild.textContent = `${launch.alike.length} instantiations that agree`;
  byId("alike").lastChild.textContent = launch.alike.join("\n");
  const names = launch.targets.map((target) => target.name);
  byId("target").replaceChildren(...names.map((name) => html("option", {}, name)));
  byId("target").selectedIndex = Math.max(names.indexOf(byId("target-filter").value), 0);
  showCharts();
}

showTotals();
showFindings();
showLimits();
setUpTable();
showTable();
