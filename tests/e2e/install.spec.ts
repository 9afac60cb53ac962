import { expect, test } from "@playwright/test";
import { longIfOlder } from "./harness";
import { unzipSync } from "fflate";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

/** As much of the page's `game` as this test reads. */
declare const game: {
  ready: boolean;
  actors: { filter(test: (actor: { hasPlayerOwner: boolean }) => boolean): unknown[] };
  packs: { get(id: string): { getDocuments(): Promise<unknown[]> } };
  modules: {
    get(id: string): {
      version: string;
      api: {
        startSession(options: { seats: unknown[] }): Promise<{ ok: boolean }>;
        hand(holder: unknown): Record<string, number>;
      };
    };
  };
};

/** A version that only this test's release has, so a table that served `dist` instead would fail. */
const VERSION = "9.8.7";

function unzipRelease(out: string): string {
  const flags = ["--out", out, "--repository", "https://example.test/someone/fate-shards", "--tag", `v${VERSION}`];
  execFileSync(process.execPath, ["--import", "tsx", "scripts/release.ts", ...flags]);
  const folder = join(out, "Data/modules/fate-shards");
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(join(out, "module.zip"))))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

async function printedUrl(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const [url] = /http:\/\/\S+/.exec(line) ?? [];
    if (url) return url;
  }
  throw new Error("The practice table stopped before it printed its URL.");
}

for (const foundry of ["13", "14"]) {
  test(`the unzipped release starts a session on Foundry ${foundry}${longIfOlder(Number(foundry))}`, async ({
    page,
  }, testInfo) => {
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") problems.push(`${message.text()} (${message.location().url})`);
    });

    const flags = ["--port", "0", "--foundry", foundry, "--module", unzipRelease(testInfo.outputPath())];
    const table = spawn(process.execPath, ["--import", "tsx", "tests/practice-table/cli.ts", ...flags], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(table, "exit");
    try {
      await page.goto(`${await printedUrl(table.stdout)}?user=Gamemaster`);
      await page.waitForFunction("globalThis.game?.ready");
      const seen = await page.evaluate(async () => {
        const { api, version } = game.modules.get("fate-shards");
        const seats = game.actors.filter((actor) => actor.hasPlayerOwner).slice(0, 2);
        const result = await api.startSession({ seats });
        const hands = [...seats, "gm"].map((holder) => Object.values(api.hand(holder)).reduce((a, b) => a + b));
        const packs = ["rules", "macros", "injuries"].map((name) => game.packs.get(`fate-shards.${name}`));
        const documents = await Promise.all(packs.map(async (pack) => (await pack.getDocuments()).length));
        return { version, result, hands, documents };
      });
      expect(problems).toEqual([]);
      expect(seen).toEqual({
        version: VERSION,
        result: { ok: true, id: expect.any(String) },
        hands: [3, 3, 3],
        documents: [1, 8, 6],
      });
    } finally {
      await page.close();
      table.kill();
      await exited;
    }
  });
}
