/** The server and its command line. */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { io } from "socket.io-client";
import { REPO_DIR } from "../../practice-table/server/systems";
import { expect, test } from "../harness";
import { FIXTURE } from "./support";

test("the practice table keeps a world in a file, and shows two users at its bare URL @long", async ({
  openTable,
  page,
}) => {
  const options = { modules: [FIXTURE], worldFile: test.info().outputPath("world.json") };
  const first = await openTable(options);
  await (await first.join("Player 1")).chat("Still here");
  await first.close();
  await page.goto(new URL("/", (await openTable(options)).url).href);
  for (const user of ["Gamemaster", "Player 1"]) {
    await expect(page.frameLocator(`[title="${user}"]`).locator(".message-content")).toHaveText("Still here");
  }
});

test("the practice table turns away unknown users, and pages from other origins @long", async ({ openTable }) => {
  const table = await openTable({ modules: [] });
  table.allow(/no user/);
  await expect(table.join("Nobody")).rejects.toThrow('There is no user "Nobody"');
  const { origin, pathname } = new URL(table.url);
  const connects = (from: string) =>
    new Promise((resolve) => {
      const socket = io(origin, {
        path: `${pathname}socket.io`,
        transports: ["websocket"],
        reconnection: false,
        forceNew: true,
        extraHeaders: { origin: from },
      });
      socket.on("connect", () => resolve(true)).on("connect_error", () => resolve(false));
    });
  expect([await connects(origin), await connects("http://elsewhere.invalid")]).toEqual([true, false]);
});

test("the practice table's command explains bad flags, and leaves a damaged world alone @long", () => {
  const damaged = test.info().outputPath("damaged.json");
  writeFileSync(damaged, "{");
  for (const [flags, message] of [
    [["--foundry", "12"], "13 or 14"],
    [["--port", "x"], "--port takes a number"],
    [["--system", "gurps"], 'Unknown system "gurps"'],
    [["--colour"], "Unknown option"],
    [["--system", "generic", "--module", test.info().outputDir], "no module.json"],
    [["--system", "generic", "--module", FIXTURE, "--world", damaged], "Cannot read the world"],
  ] as const) {
    const args = ["--import", "tsx", "tests/practice-table/cli.ts", ...flags];
    const run = spawnSync(process.execPath, args, { cwd: REPO_DIR, encoding: "utf8", timeout: 30_000 });
    expect([run.status, run.stderr]).toEqual([1, expect.stringContaining(message)]);
  }
  expect(readFileSync(damaged, "utf8")).toBe("{");
});
