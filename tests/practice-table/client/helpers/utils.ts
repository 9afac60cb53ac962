/** The members of `foundry.utils` that are not about plain objects. */
import { PREFIX } from "../../shared/protocol";
import { track } from "../pending";

export const getRoute = (path: string): string => PREFIX + path.replace(/^\/+|\/+$/g, "");

export function fetchText(path: string): Promise<string> {
  return track(
    fetch(path).then((response) => {
      if (!response.ok) throw new Error(`Cannot load ${path}: ${String(response.status)}`);
      return response.text();
    }),
  );
}

export function debounce<Args extends unknown[]>(callback: (...args: Args) => unknown, delay: number) {
  let timer: number | undefined;
  let finish: ((value?: unknown) => void) | undefined;
  return function (this: unknown, ...args: Args): void {
    clearTimeout(timer);
    // Short waits count as pending work, so that a test which waits for quiet sees their result.
    if (!finish && delay <= 500) void track(new Promise((resolve) => (finish = resolve)));
    timer = window.setTimeout(() => {
      finish?.();
      finish = undefined;
      callback.apply(this, args);
    }, delay);
  };
}

export function isNewerVersion(next: string | number, prior: string | number): boolean {
  return String(next).localeCompare(String(prior), "en", { numeric: true }) > 0;
}

export function timeSince(time: Date | string | number): string {
  const seconds = Math.floor((Date.now() - new Date(time).getTime()) / 1000);
  const units = Object.entries({ d: 86400, h: 3600, m: 60, s: 1 });
  const [unit, size] = units.find(([, length]) => seconds >= length) ?? [];
  return unit && size ? `${String(Math.floor(seconds / size))}${unit} ago` : "now";
}

export function saveDataToFile(data: string, type: string, filename: string): void {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(URL.revokeObjectURL.bind(URL), 1000, href);
}

export const readTextFromFile = (file: File): Promise<string> => track(file.text());
