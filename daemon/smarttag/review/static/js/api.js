// Requests. Addresses are relative, so each carries the secret that the page's own address starts with.

export const MAX_PHOTOS = 500;

let catalogue = "";

/** From now on the server refuses this page if its photo ids would mean other photos. */
export function bindTo(identity) {
  catalogue = identity;
}

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export function get(route, query = {}) {
  return ask(`${route}?${queryOf(query)}`, {});
}

export function post(route, body = {}) {
  return ask(route, { method: "POST", body: JSON.stringify(body) });
}

export function queryOf(values) {
  return new URLSearchParams(Object.entries(values).filter(([, value]) => value));
}

export function previewAddress(card, size) {
  return `api/photos/${card.id}/${size}?v=${card.version}`;
}

async function ask(address, options) {
  const headers = { "Content-Type": "application/json", "X-Catalogue": catalogue };
  const response = await fetch(`api/${address}`, { headers, ...options }).catch(noAnswer);
  if (response.ok) return response.json().catch(noAnswer);
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(error ?? response.statusText, response.status);
}

function noAnswer() {
  throw new Refusal("smarttag review does not answer", 0);
}
