// Where the user is, kept in the address so that Back and reloading work: `#photos?folder=…&tag=…`.

import { queryOf } from "./api.js";

export function currentRoute() {
  const [view, query] = location.hash.slice(1).split("?");
  const values = new URLSearchParams(query);
  return { view, folder: values.get("folder") ?? "", tag: values.get("tag") ?? "", near: values.has("near") };
}

/** The folder carries over to other views. The tag does so only when it is given. */
export function link(changes) {
  const { view, folder } = currentRoute();
  const { view: target, ...query } = { view, folder, ...changes };
  return `#${target}?${queryOf(query)}`.replace(/\?$/, "");
}

export function go(changes) {
  location.hash = link(changes);
}
