// Keeps the page in step with the server. Only what has changed is redrawn, so selections and focus stay.

import { SignedOut, get, signIn } from "./api.js";
import { button, el, folderName } from "./dom.js";
import { MOST_ROWS, distant, views } from "./views.js";

const PAGE = 100;
const PACE_MS = 700;

const part = (id) => document.getElementById(id);
const state = { view: "Timeline", project: "", contains: "", level: "", count: PAGE, chosen: null };
const drawn = new Map();
let wake = () => {};
let changes = 0;

function change(values) {
  Object.assign(state, values);
  changes++;
  wake();
}

const show = (view, chosen = null) => change({ view, chosen, count: PAGE });

// Fills an element, unless it was last filled for the same key.
async function draw(element, key, build) {
  const [text, asked] = [JSON.stringify(key), changes];
  if (drawn.get(element) === text) return;
  const children = await build();
  // A click is lost if its button is replaced between the press and the release.
  if (asked !== changes || element.matches(":active")) return;
  const focused = [...element.children].indexOf(document.activeElement);
  element.replaceChildren(...el("div", children).childNodes);
  element.children[focused]?.focus({ preventScroll: true });
  drawn.set(element, text);
}

function current(element, isCurrent) {
  element.setAttribute("aria-current", isCurrent);
  return element;
}

function editor({ project, role, unityVersion, state: doing, summary }) {
  const choose = () => change({ project: state.project === project ? "" : project, chosen: null });
  const head = el("div", el("strong", folderName(project) || "Unity"), el(`span.badge.${doing}`, doing), el("span.quiet", `${role} ${unityVersion}`));
  return current(Object.assign(button(".editor", choose, head, el("div.quiet", summary)), { title: project }), state.project === project);
}

async function refresh() {
  const [view, asked] = [views[state.view], changes];
  await draw(document.querySelector("nav"), state.view, () =>
    Object.keys(views).map((name) => current(button("", () => show(name), name), name === state.view)));
  part("contains").hidden = part("level").hidden = !view.isSearchable;
  part("follow").hidden = !state.chosen;

  const [{ instances }, { rows, total }] = await Promise.all([get("instances"), view.list(state)]);
  if (asked !== changes) return;
  if (state.project && !instances.some(({ project }) => project === state.project)) return change({ project: "" });
  await draw(part("editors"), [state.project, instances.map(({ project, summary }) => [project, summary])], () =>
    instances.length > 0 ? instances.map(editor) : el("p.quiet", "No Unity is connected. `unity-mcp doctor` finds the cause."));

  const shown = state.chosen ? (rows.find((row) => row.id === state.chosen.id) ?? state.chosen) : rows[0];
  part("count").textContent = `${total.toLocaleString()} in all`;
  await draw(part("list"), [state.view, shown?.id, rows.map((row) => [row.id, row.look])], () => [
    rows.map((row) => current(button(".row", () => change({ chosen: row }), row.draw()), row === shown)),
    rows.length === 0 && el("p.quiet", view.empty),
    rows.length === state.count && state.count < MOST_ROWS && button(".more", () => change({ count: state.count + PAGE }), "Show older"),
  ]);
  // What the user is reading or pressing stays, even when newer work arrives.
  part("detail").onpointerdown = () => (state.chosen ??= shown);
  const jump = (label, id) => button(".action", () => show("Timeline", distant(id)), label);
  await draw(part("detail"), [state.view, shown?.id, shown?.version], () => shown?.details(jump));
}

part("contains").oninput = ({ target }) => change({ contains: target.value, chosen: null });
part("level").onchange = ({ target }) => change({ level: target.value, chosen: null });
part("follow").onclick = () => change({ chosen: null });
document.onvisibilitychange = () => wake();
// A new link, pasted into this tab.
window.onhashchange = () => location.reload();

for (let step = signIn; ; step = refresh) {
  const asked = changes;
  try {
    if (step === signIn || !document.hidden) await step();
    part("notice").textContent = "";
  } catch (error) {
    part("notice").textContent = error.message;
    if (error instanceof SignedOut) break;
  }
  if (step === refresh && asked === changes) await new Promise((resolve) => setTimeout((wake = resolve), PACE_MS));
}
