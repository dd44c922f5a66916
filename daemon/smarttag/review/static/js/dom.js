// Building elements. Strings only ever become text nodes, so a name can never be markup.

/** Properties that start with `on` are listeners, and the rest attributes. Null and false are left out. */
export function el(name, properties = {}, ...children) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `#icon-${name}`);
  svg.append(use);
  return svg;
}

/** A button with an optional icon, and its key shown beside the label. */
export function button(label, onclick, { glyph, key, ...properties } = {}) {
  const hint = key && el("kbd", { "aria-hidden": "true" }, key.replace("Shift+", "⇧"));
  const all = { type: "button", onclick: () => onclick(), "aria-keyshortcuts": key, ...properties };
  return el("button", all, glyph && icon(glyph), label, hint);
}

export function iconButton(label, glyph, onclick, properties) {
  return button("", onclick, { glyph, "aria-label": label, title: label, "data-key": label, ...properties });
}

export function fill(container, ...children) {
  container.replaceChildren(...present(children));
}

const drawn = new WeakMap();

/**
 * Fills `container` with `draw()`, unless `state` is as it was last time: replacing a button between press and
 * release would swallow the click. The focus goes to the element with the same `data-key`, or else to `fallback`.
 */
export function redraw(container, state, draw, fallback) {
  const signature = JSON.stringify(state);
  if (drawn.get(container) === signature) return;
  drawn.set(container, signature);
  const focused = container.contains(document.activeElement) && document.activeElement;
  fill(container, draw());
  if (!focused || focused.isConnected) return;
  const twin = [...container.querySelectorAll("[data-key]:not(:disabled)")].find(
    (element) => element.dataset.key === focused.dataset.key,
  );
  (twin ?? fallback)?.focus({ preventScroll: true });
}

export function notice(glyph, title, text, ...actions) {
  const buttons = el("p", { class: "row" }, actions);
  return el("div", { class: "notice" }, glyph && icon(glyph), el("h2", {}, title), el("p", {}, text), buttons);
}

function present(children) {
  return children.flat(Infinity).filter(Boolean);
}
