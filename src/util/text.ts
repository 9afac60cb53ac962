/** A number with its sign. */
export const signed = (amount: number): string => (amount < 0 ? "" : "+") + String(amount);

/** Parses stored HTML without running or loading anything in it. Read the result back from `innerHTML`. */
export const parseHtml = (html: string): HTMLElement =>
  new DOMParser().parseFromString(`<body>${html}`, "text/html").body;
