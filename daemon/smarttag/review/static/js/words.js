// Numbers, tags, times and distances as the page spells them.

const TIME_UNITS = [[86400, "day"], [3600, "hour"], [60, "minute"], [1, "second"]];
const NUMBERS = new Intl.NumberFormat("en");
const MOMENTS = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" });

export const number = NUMBERS.format;
export const percent = (share) => (share == null ? "" : `${Math.round(share * 100)}%`);
export const tagName = (tag) => tag.replaceAll("|", " › ");
export const lastLevel = (tag) => tag.split("|").at(-1);
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);
export const sameTag = (one, other) => one.toLowerCase() === other.toLowerCase();

/** Without letter case and accents, for matching what is typed. */
export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function counted(count, noun) {
  return `${number(count)} ${count === 1 ? noun : noun + (noun.endsWith("s") ? "es" : "s")}`;
}

/** As the clock on the spot showed it, whatever the browser's time zone. */
export function moment(iso) {
  return MOMENTS.format(new Date(`${iso.slice(0, 19)}Z`));
}

export function duration(seconds) {
  const [length, unit] = TIME_UNITS.find(([length]) => seconds >= length) ?? TIME_UNITS.at(-1);
  return counted(Math.round(seconds / length), unit);
}

export function distance(metres) {
  return metres < 1000 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(1)} km`;
}
