/** The practice table is tested with a module that only records what it is told. */
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type * as Client from "../../practice-table/client/index";
import { REPO_DIR } from "../../practice-table/server/systems";
import { idFor, type Seat, test, uuidsOf } from "../harness";

export const [GM, P1] = [idFor("user", "Gamemaster"), idFor("user", "Player 1")];
export const [MAREN, TOBRIN, FOE] = [uuidsOf("Maren").actor, uuidsOf("Tobrin").actor, uuidsOf("Foe 1")];
export const FIXTURE = join(REPO_DIR, "tests/e2e/harness/fixture-module");

export const noted = (seat: Seat, what: string) =>
  seat.evaluate((name) => seen.filter(([kind]) => kind === name).map(([, ...details]) => details), what);
export const forget = (...seats: Seat[]) => Promise.all(seats.map((seat) => seat.evaluate(() => void seen.splice(0))));
export const emit = (seat: Seat, payload: unknown) =>
  seat.evaluate((p) => void game.socket.emit("module.fixture", p), payload);
export const setCount = (seat: Seat, value: number) =>
  seat.evaluate((n) => game.settings.set("fixture", "count", n), value);
export const getCount = (seat: Seat) => seat.evaluate(() => game.settings.get("fixture", "count"));
export const flagsOf = (seat: Seat, uuid: string) =>
  seat.evaluate(async (id) => (await fromUuid(id))?.flags.fixture, uuid);
export const update = (seat: Seat, uuid: string, changes: Client.Data) =>
  seat.evaluate(async ([id, data]) => Boolean(await (await fromUuid(id))?.update(data)), [uuid, changes] as const);

/** A copy of the fixture with a changed manifest. */
export function variant(changes: Client.Data): string {
  const dir = test.info().outputPath("module");
  cpSync(FIXTURE, dir, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(dir, "module.json"), "utf8"));
  writeFileSync(join(dir, "module.json"), JSON.stringify({ ...manifest, ...changes }));
  return dir;
}
