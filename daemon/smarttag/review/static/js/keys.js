// Keyboard shortcuts, named like `a`, `Shift+a`, `Ctrl+z` and `ArrowLeft`.

const REPEATING = /Arrow|Page/;

/** Runs the action for the event's key, if there is one. A held key repeats movement, but never a verdict. */
export function dispatch(event, actions) {
  const name = keyName(event);
  if (event.defaultPrevented || !Object.hasOwn(actions, name)) return;
  event.preventDefault();
  if (!event.repeat || REPEATING.test(name)) actions[name]();
}

/** Makes the links or buttons in `container` one stop for Tab, with the arrow keys moving among them. */
export function rove(container, [back, forth]) {
  const stops = () => [...container.querySelectorAll("a, button")];
  const step = (by) => stops()[stops().indexOf(document.activeElement) + by]?.focus();
  const moves = { [back]: () => step(-1), [forth]: () => step(1) };
  container.addEventListener("keydown", (event) => dispatch(event, moves));
  container.addEventListener("focusin", ({ target }) => {
    for (const stop of container.querySelectorAll("[tabindex='0']")) stop.tabIndex = -1;
    target.tabIndex = 0;
  });
}

function keyName({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  // On a Cyrillic or Greek layout the letter counts that a US keyboard has in its place.
  const latin = /^[^\0-\x7f]$/.test(key) && code.startsWith("Key") ? code.slice(3) : key;
  const isSymbol = /^[^a-z]$/i.test(latin);
  const modifiers = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSymbol && "Shift"];
  return [...modifiers.filter(Boolean), latin.length === 1 ? latin.toLowerCase() : latin].join("+");
}
