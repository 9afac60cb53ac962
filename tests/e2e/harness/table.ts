import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page, Request } from "@playwright/test";
import type { practiceTable as controls } from "../../practice-table/client/controls";
import { type RunningTable, startTable, type TableOptions } from "../../practice-table/server/index";
import type { WorldData } from "../../practice-table/shared/store";
import { type Seat, SeatHelpers } from "./seat";

declare const practiceTable: typeof controls;

export interface JoinOptions {
  theme?: "light" | "dark";
  /** Chat cards are light in either theme unless this says otherwise. */
  cards?: "light" | "dark";
  dsn?: "on" | "never";
  /** `manual`: a roll that allows interaction never finishes, for users who may roll physical dice. */
  dice?: "manual";
  sheet?: "v1";
  /** The ids of other modules that the system's imitation turns on, with commas between. */
  modules?: string;
  /** Minutes by which this page's clock is ahead, or if negative behind. */
  clock?: number;
  /** The user's language, where not English. */
  lang?: string;
  /** A tablet: a touch screen of 1024 by 768. */
  tablet?: boolean;
  /** `stream`: the chat alone, as on Foundry's page for broadcasts. */
  view?: "stream";
  /** `off`: as with core's setting Disable Game Canvas. */
  canvas?: "off";
  /** The name of the scene to view. */
  scene?: string;
  /** Also shows each new message as a floating notification, which stays. */
  floating?: boolean;
}

export interface OpenOptions extends TableOptions {
  /** Leaves the choice of rules to the module, which in some systems starts with only one set. Otherwise both are on. */
  newWorld?: boolean;
}

function turnOnBothRules(world: WorldData): void {
  const chosen = { _id: "bothRulesChosen0", key: "fate-shards.shards", value: "true", user: null };
  world.Setting = [...(world.Setting ?? []), chosen];
}

const TABLET = { hasTouch: true, viewport: { width: 1024, height: 768 } };
const SETTLE_ROUNDS = 400;
/** A test may hold a script back on purpose, so one is waited for only this long. */
const SCRIPT_ROUNDS = 200;

export interface Table extends RunningTable {
  /** Opens a tab as that user and waits for `ready`. Joining twice gives one user two tabs. */
  join(user: string, options?: JoinOptions): Promise<Seat>;
  /** Waits until no client has a write, a socket event, a render or a script under way. Timers are not waited for. */
  settle(): Promise<void>;
  /** Closes a tab and waits until the others know. */
  leave(seat: Seat): Promise<void>;
  /** Lets matching problems pass. */
  allow(...patterns: RegExp[]): void;
  /** Page errors, console errors and failed requests that were not allowed. */
  problems(): string[];
}

/** Starts a server and seats users in `browser`. Tests use the `openTable` fixture, which also checks `problems`. */
export async function createTable(browser: Browser, options: OpenOptions = {}): Promise<Table> {
  const server = await startTable({
    ...options,
    seed(world) {
      if (!options.newWorld && ["pf1", "pf2e", "sf2e"].includes(options.system ?? "")) turnOnBothRules(world);
      options.seed?.(world);
    },
  });
  const seats: Seat[] = [];
  const problems: string[] = [];
  const allowed: RegExp[] = [];
  const isConnected = ({ peer }: Seat) => server.peers().some(({ tab }) => tab === peer.tab);

  const loading = new Set<Request>();

  function watch(page: Page, user: string): void {
    page.on("request", (request) => void (request.resourceType() === "script" && loading.add(request)));
    page.on("requestfinished", (request) => void loading.delete(request));
    page.on("requestfailed", (request) => void loading.delete(request));
    page.on("pageerror", (error) => problems.push(`${user}: ${error.stack ?? error.message}`));
    page.on("console", (message) => {
      // Chromium logs a failed request as an error, with the address as its location.
      if (message.type() === "error") problems.push(`${user}: ${message.text()} (${message.location().url})`);
    });
  }

  async function settleSeat(seat: Seat): Promise<void> {
    try {
      await seat.evaluate(() => practiceTable.settle());
    } catch (error) {
      if (!seat.isClosed()) throw error;
    }
  }

  async function settle(): Promise<void> {
    const { network } = server;
    for (let round = 0, quiet = 0; quiet < 2; round++) {
      if (round === SETTLE_ROUNDS) throw new Error("The table does not settle: its clients keep sending.");
      const before = network.activity;
      await Promise.all(seats.filter((seat) => !seat.isClosed() && isConnected(seat)).map(settleSeat));
      if (round === SCRIPT_ROUNDS) loading.clear();
      const isWaiting = network.inFlight || loading.size;
      quiet = network.activity === before && !isWaiting ? quiet + 1 : 0;
      if (isWaiting) await sleep(10);
    }
  }

  return {
    ...server,
    settle,
    allow: (...patterns) => void allowed.push(...patterns),
    problems: () => problems.filter((problem) => !allowed.some((pattern) => pattern.test(problem))),

    async join(user, joinOptions = {}) {
      // A context each: tabs that share one are drawn once a second unless in front, which stalls every click.
      const page = await (await browser.newContext(joinOptions.tablet ? TABLET : {})).newPage();
      const peer = { user, tab: String(seats.length + 1) };
      const seat: Seat = Object.assign(page, new SeatHelpers(page, settle), { peer });
      seats.push(seat);
      watch(page, user);
      const given = Object.entries({ ...joinOptions, ...peer }).filter(([, value]) => value);
      const params = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
      await page.goto(`${server.url}?${params.toString()}`, { waitUntil: "domcontentloaded" });
      await page.evaluate(() => practiceTable.started);
      return seat;
    },

    async leave(seat) {
      await seat.context().close();
      server.disconnect(seat.peer);
      await settle();
    },

    async close() {
      await Promise.all(seats.map((seat) => seat.context().close()));
      await server.close();
    },
  };
}
