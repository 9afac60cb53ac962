/** A number with its sign. */
export const signed = (amount: number): string => (amount < 0 ? "" : "+") + String(amount);

/** Parses stored HTML without running or loading anything in it. Read the result back from `innerHTML`. */
export const parseHtml = (html: string): HTMLElement =>
  new DOMParser().parseFromString(`<body>${html}`, "text/html").body;

/** JSON in plain ASCII, which no editor's choice of code page can spoil. */
export const asciiJson = (data: unknown, indent?: number): string =>
  JSON.stringify(data, undefined, indent).replace(
    /[^\n -~]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
