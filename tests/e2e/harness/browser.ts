import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type LaunchOptions } from "@playwright/test";

// The headless shell comes first: it has no browser windows to build, so a test takes far less work.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** `CHROME_PATH`, else a Chromium on `PATH`, else Playwright's own download. `undefined` when there is none. */
export function findChromium(): string | undefined {
  const dirs = (process.env.PATH ?? "").split(delimiter);
  const candidates = [...NAMES.flatMap((name) => dirs.map((dir) => join(dir, name))), chromium.executablePath()];
  const { CHROME_PATH } = process.env;
  return (CHROME_PATH ? [CHROME_PATH] : candidates).find((path) => existsSync(path));
}

export const launchOptions = (): LaunchOptions => ({
  executablePath: findChromium(),
  args: [
    ...["--disable-gpu", "--disable-quic", "--no-first-run"],
    ...["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  ],
});
