"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

const ROWS_AT_ONCE = 100;
const HEADER = 20;
const SMALLEST_AREA = 30;
const HUES = [212, 28, 152, 286, 48, 350, 184, 96, 252, 8];
const [GROWN_HUE, SHRUNK_HUE] = [8, 140];

const state = { view: null, folder: null, column: null, descending: true, shown: ROWS_AT_ONCE };

const number = (value) => value.toLocaleString("en-US");
const signed = (value) => (value < 0 ? "−" : "+") + number(Math.abs(value));
const size = (node) => (data.is_change ? signed(node.change) : number(node.amount));
const share = (node) => `${((100 * node.amount) / (state.view.total || 1)).toFixed(1)}%`;

function element(tag, text = "", onClick = null) {
  const made = document.createElement(tag);
  made.textContent = text;
  if (onClick) made.addEventListener("click", onClick);
  return made;
}

// A node's weight is its area: its amount or, between two builds, the changes within it, whatever their signs.
function treeOf(view) {
  const folders = view.folders.map(([, label]) => ({ label, children: [], amount: 0, change: 0, weight: 0 }));
  view.folders.forEach(([parent], position) => position && folders[parent].children.push(folders[position]));
  for (const [name, folder, start, amount, count, change] of view.rows) {
    const weight = data.is_change ? Math.abs(change) : amount;
    folders[folder].children.push({ name, label: name.slice(start), amount, count, change, weight });
  }
  for (const folder of folders.reverse()) {
    for (const key of ["amount", "change", "weight"]) folder[key] = folder.children.reduce((sum, it) => sum + it[key], 0);
    // A folder with only a folder in it is one step.
    if (folder.children.length === 1 && folder.children[0].children) {
      folder.label = [folder.label, folder.children[0].label].filter(Boolean).join(" › ");
      folder.children = folder.children[0].children;
    }
    folder.children.sort((a, b) => b.weight - a.weight).forEach((child) => (child.parent = folder));
  }
  return folders.at(-1);
}

const leavesOf = (node) => (node.children ? node.children.flatMap(leavesOf) : [node]);
const trailOf = (node) => (node ? [...trailOf(node.parent), node] : []);

// Lays nodes out in strips along the shorter side. A strip grows for as long as that makes its tiles squarer.
function layOut(nodes, [x, y, width, height]) {
  const scale = (width * height) / nodes.reduce((sum, node) => sum + node.weight, 0);
  const placed = [];
  for (let start = 0; start < nodes.length && nodes[start].weight * scale >= SMALLEST_AREA; ) {
    const side = Math.min(width, height);
    let [end, area, best] = [start, 0, Infinity];
    for (; end < nodes.length; end++) {
      const thickness = (area + nodes[end].weight * scale) / side;
      const worst = Math.max((nodes[start].weight * scale) / thickness ** 2, thickness ** 2 / (nodes[end].weight * scale));
      if (worst > best) break;
      [best, area] = [worst, thickness * side];
    }
    const [thickness, isColumn] = [area / side, width >= height];
    let along = isColumn ? y : x;
    for (const node of nodes.slice(start, end)) {
      const length = (node.weight * scale) / thickness;
      placed.push([node, isColumn ? [x, along, thickness, length] : [along, y, length, thickness]]);
      along += length;
    }
    [x, y, width, height] = isColumn ? [x + thickness, y, width - thickness, height] : [x, y + thickness, width, height - thickness];
    start = end;
  }
  const rest = nodes.slice(placed.length);
  if (rest.length) placed.push([restOf(rest), [x, y, width, height]]);
  return placed;
}

// What is too small to see, as a folder to zoom into.
function restOf(nodes) {
  const sum = (key) => nodes.reduce((total, node) => total + node[key], 0);
  const label = `${number(nodes.length)} more`;
  return { label, children: nodes, parent: nodes[0].parent, amount: sum("amount"), change: sum("change"), isRest: true };
}

function describe(node) {
  const name = node.name ?? trailOf(node).map((step) => step.label).filter(Boolean).join(" › ");
  const { unit, counted } = state.view;
  const count = node.children ? "" : `, ${counted}: ${number(node.count)}`;
  return `${size(node)} ${unit}${data.is_change ? "" : ` (${share(node)})`}${count} · ${name}`;
}

function addTile(node, box, hue, isNested) {
  const [x, y, width, height] = box;
  const isOpen = node.children && !node.isRest && !isNested && width > 50 && height > 2 * HEADER;
  const tile = element("button", "", () => choose(node));
  tile.className = `tile${isOpen ? " folder" : ""}${isNested ? " nested" : ""}`;
  tile.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  tile.style.setProperty("--hue", data.is_change ? (node.change < 0 ? SHRUNK_HUE : GROWN_HUE) : hue);
  tile.title = describe(node);
  tile.setAttribute("aria-label", tile.title);
  tile.onpointerenter = tile.onfocus = () => (byId("pointed").textContent = tile.title);
  if (isNested) tile.tabIndex = -1;
  if (width > 34 && height > 18) tile.append(element("span", isOpen ? `${node.label} · ${size(node)}` : node.label));
  if (width > 44 && height > 36 && !isOpen) tile.append(element("span", size(node)));
  byId("map").append(tile);
  if (isOpen) {
    const inside = [x + 3, y + HEADER, width - 6, height - HEADER - 3];
    for (const [child, place] of layOut(node.children, inside)) addTile(child, place, hue, true);
  }
}

function drawMap() {
  const [map, { folder, view }] = [byId("map"), state];
  map.replaceChildren();
  const boxes = layOut(folder.children, [0, 0, map.clientWidth, map.clientHeight]);
  boxes.forEach(([node, box], position) => addTile(node, box, HUES[position % HUES.length], false));
  if (!boxes.length) map.append(element("p", data.is_change ? "Nothing has changed." : `There are no ${view.unit} to show here.`));
  const steps = trailOf(folder).map((step) => element("button", step.label || "All", () => zoom(step)));
  byId("trail").replaceChildren(...steps);
  const whole = data.is_change ? `${number(view.total_before)} → ${number(view.total)} in all` : `${share(folder)} of all`;
  byId("total").textContent = `${size(folder)} ${view.unit} · ${whole}`;
  byId("pointed").textContent = boxes.length ? "Click a tile to zoom in, and a step of the path above to zoom out." : "";
}

function columnsOf(view) {
  const amount = { title: view.unit, key: "amount", text: (row) => number(row.amount) };
  const count = { title: view.counted, key: "count", text: (row) => number(row.count) };
  const last = data.is_change ? { title: "change", key: "change", text: size } : { title: "share", text: share, isOptional: true };
  return [{ title: "name", key: "name", text: (row) => row.name }, amount, { ...count, isOptional: data.is_change }, last];
}

function headingOf(column) {
  const heading = element("th");
  heading.className = column.isOptional ? "optional" : "";
  const key = column.key ?? "weight";
  if (key === state.column) heading.setAttribute("aria-sort", state.descending ? "descending" : "ascending");
  heading.append(element("button", column.title, () => {
    [state.column, state.descending] = [key, key === state.column ? !state.descending : key !== "name"];
    drawTable();
  }));
  return heading;
}

function drawTable() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = leavesOf(state.folder).filter((row) => words.every((word) => row.name.toLowerCase().includes(word)));
  const [key, sign, columns] = [state.column ?? "weight", state.descending ? -1 : 1, columnsOf(state.view)];
  rows.sort((a, b) => sign * (a[key] < b[key] ? -1 : a[key] > b[key] ? 1 : 0));
  const heaviest = rows.reduce((most, row) => Math.max(most, row.weight), 1);
  byId("columns").replaceChildren(...columns.map(headingOf));
  byId("rows").replaceChildren(...rows.slice(0, state.shown).map((row) => {
    const line = element("tr");
    line.style.setProperty("--part", `${(100 * row.weight) / heaviest}%`);
    for (const column of columns) {
      const cell = line.appendChild(element("td", column.text(row)));
      cell.className = column.isOptional ? "optional" : column.key !== "change" ? "" : row.change < 0 ? "shrunk" : "grown";
    }
    return line;
  }));
  const sum = rows.reduce((total, row) => ({ amount: total.amount + row.amount, change: total.change + row.change }), { amount: 0, change: 0 });
  byId("found").textContent = `${number(rows.length)} ${rows.length === 1 ? "row" : "rows"}, ${size(sum)} ${state.view.unit}`;
  byId("more").hidden = rows.length <= state.shown;
}

function zoom(folder, search = "") {
  Object.assign(state, { folder, shown: ROWS_AT_ONCE });
  byId("search").value = search;
  drawMap();
  drawTable();
}

// A leaf has nothing in it, so its folder is shown, and the table finds it.
function choose(node) {
  if (node.children) zoom(node);
  else if (node.parent !== state.folder && !state.folder.isRest) zoom(node.parent);
  else zoom(state.folder, node.name);
}

function show(view) {
  view.root ??= treeOf(view);
  Object.assign(state, { view, column: data.is_change ? null : "amount", descending: true });
  [...byId("views").children].forEach((tab, position) => tab.setAttribute("aria-pressed", data.views[position] === view));
  zoom(view.root);
}

document.title = `${data.title} · irpack stats`;
byId("title").textContent = data.title;
byId("summary").textContent = data.summary;
byId("views").append(...data.views.map((view) => element("button", view.title, () => show(view))));
byId("search").addEventListener("input", () => {
  state.shown = ROWS_AT_ONCE;
  drawTable();
});
byId("more").addEventListener("click", () => {
  state.shown *= 4;
  drawTable();
});
show(data.views[0]);
new ResizeObserver(drawMap).observe(byId("map"));
