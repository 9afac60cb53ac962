/** What the specs of the queue and the store share. */
import type { TableOptions } from "../../practice-table/server/index";
import type { Write } from "../../practice-table/shared/protocol";
import { expect, GENERATIONS, longIfOlder, type Seat, type Table, test } from "../harness";
import { api } from "../module";

export const CHANNEL = "module.fate-shards";

const onEachGeneration =
  (tagFor: (generation: number) => string) =>
  (title: string, run: (table: Table) => Promise<void>, options: TableOptions = {}) => {
    for (const generation of GENERATIONS) {
      test(`${title} (v${generation})${tagFor(generation)}`, async ({ openTable }) => {
        test.slow();
        await run(await openTable({ ...options, generation }));
      });
    }
  };

/** One test for each generation, on a fresh table, in the long suite. */
export const onBoth = onEachGeneration(() => " @long");

/** The same, but `npm test` runs the one for the newest generation. */
export const centralOnBoth = onEachGeneration(longIfOlder);

/** Posts a roll for a token from a seat, with its dice showing `face`. Returns the message's id. */
export function roll(
  seat: Seat,
  name: string,
  face = 8,
  { formula = "1d20 + 5", ...data }: Record<string, unknown> = {},
) {
  return seat.evaluate(
    async ([name, face, formula, data]) => {
      const uniform = CONFIG.Dice.randomUniform;
      practiceTable.scriptDice([face]);
      const rolled = await new Roll(formula).evaluate();
      CONFIG.Dice.randomUniform = uniform;
      const token = canvas.scene.tokens.getName(name);
      const speaker = ChatMessage.getSpeaker({ token, actor: token.actor });
      const card = { speaker, flavor: "Attack", rolls: [rolled], content: String(rolled.total) };
      return (await ChatMessage.create({ ...card, ...data })).id as string;
    },
    [name, face, formula, data],
  );
}

export const setHp = (seat: Seat, name: string, value: number) =>
  seat.evaluate(
    async ([name, value]) => {
      await canvas.scene.tokens.getName(name).actor.update({ "system.attributes.hp.value": value });
    },
    [name, value],
  );

/** The call that says that a typed loss of hit points came from this damage roll. */
export async function settlement(seat: Seat, id: string): Promise<[string, ...unknown[]]> {
  const [choice] = await api(seat, "damageChoices", { id });
  return ["settleDamage", { id }, choice.id];
}

export const setSetting = (gm: Seat, key: string, value: unknown) =>
  gm.evaluate(async ([key, value]) => void (await game.settings.set("fate-shards", key, value)), [key, value]);

/** All that a use can change, as one seat sees it, without ids or times. The ledger starts at the last import. */
export const stateOf = (seat: Seat) =>
  seat.evaluate(() => {
    const { api } = game.modules.get("fate-shards");
    const count = (shards) => Object.values(shards).join(" ");
    const creature = ({ name, actor }) => {
      const { owned, available, mythic } = api.heroPoints(actor);
      const { defeated, initiative, flags } = game.combats.contents[0]?.getCombatantsByActor(actor)[0] ?? {};
      const { shard, hero } = flags?.["fate-shards"]?.clock ?? {};
      const injuries = actor.flags["fate-shards"]?.hero?.events?.filter(({ type }) => type === "injury");
      return [
        name,
        {
          hand: count(api.hand(actor)),
          points: mythic ? `${mythic.left} mythic` : `${available} of ${owned}`,
          hp: actor.system.attributes.hp.value,
          statuses: [...actor.effects.contents.flatMap(({ statuses }) => [...statuses]), ...(defeated ? ["out"] : [])]
            .sort()
            .join(),
          injuries: injuries?.length ?? 0,
          locks: Object.keys({ shard, hero })
            .filter((key) => typeof { shard, hero }[key] === "number")
            .join(),
          initiative: initiative ?? null,
        },
      ];
    };
    const ledger = api.ledger();
    const start = ledger.findLastIndex(({ type }) => type === "import");
    return {
      ...Object.fromEntries(canvas.scene.tokens.filter(({ actor }) => actor).map(creature)),
      pouch: count(api.pouch()),
      gm: count(api.hand("gm")),
      totals: game.messages.contents.flatMap(({ rolls }) => rolls.map(({ total }) => total)),
      cards: game.messages.filter(({ flags }) => flags["fate-shards"]?.entry).map(({ content }) => content),
      imports: ledger.filter(({ type }) => type === "import").length,
      ledger: ledger.slice(start + 1).map(({ type, effect }) => [type, effect ?? []].flat().join(" ")),
    };
  });

/** The module's setting as the server holds it. */
export function stored(table: Table, key = "table") {
  const setting = table.world().Setting?.find((source) => source.key === `fate-shards.${key}`);
  return setting && JSON.parse(setting.value as string);
}

const valueOf = ({ documentName, data }: Write) => (documentName === "Setting" ? String(data[0]?.value) : "");
export const isCommit = (write: Write) => valueOf(write).includes('"ledger":');
/** The write that moves a finished entry to the journal. Nothing waits for it. */
export const isArchiving = ({ documentName }: Write) => documentName.startsWith("JournalEntry");
export const isTakeover = (write: Write) => valueOf(write).startsWith('{"tab":');

export const noticesOf = async (seat: Seat) => (await seat.notices()).map(({ message }) => message);

export const expectNotice = (seat: Seat, text: string | RegExp) =>
  expect.poll(async () => (await noticesOf(seat)).at(-1) ?? "").toMatch(text);

/** Calls the API, and waits for the true outcome should a busy machine let the request time out. */
export async function outcomeOf(seat: Seat, method: string, ...args: unknown[]): Promise<string> {
  const late = async () => (await noticesOf(seat)).filter((text) => text.startsWith("Your earlier request"));
  const before = (await late()).length;
  const { ok, reason } = await api(seat, method, ...args);
  if (reason !== "timeout") return ok ? "ok" : reason;
  await expect.poll(late, { timeout: 60_000 }).toHaveLength(before + 1);
  return (await late()).at(-1)?.includes("did go through") ? "ok" : "expired";
}

/** Loads a seat's page again, as the same user or another. To the module it is a new tab. */
export async function rejoin(table: Table, seat: Seat, user = seat.peer.user) {
  seat.peer.user = user;
  await seat.goto(`${table.url}?${new URLSearchParams(seat.peer)}`, { waitUntil: "domcontentloaded" });
  await seat.evaluate(() => practiceTable.started);
}

/**
 * Waits until a GM's new tab has done what it does on taking over. The page is ready before it has loaded the part that
 * serves, and a player's request, even a refused one, waits for that part.
 */
export async function untilServing(table: Table, player: Seat) {
  await table.settle();
  expect(await sendRaw(player, [{ type: "endSession" }])).toEqual(["not-allowed"]);
  await table.settle();
}

/** Every d20 that this seat throws unscripted shows 14, on this page and on later ones. */
export async function loadDice(seat: Seat) {
  await seat.evaluate(() => void (CONFIG.Dice.randomUniform = () => 0.325));
  await seat.addInitScript(() => {
    document.addEventListener("load", () => globalThis.CONFIG && (CONFIG.Dice.randomUniform = () => 0.325), true);
  });
}

/**
 * Has another module veto the nth write that this page tries from now, the journal aside, or every write of one hook.
 * The page keeps the last in `vetoed`.
 */
export const veto = (seat: Seat, which: number | string) =>
  seat.evaluate((which) => {
    if (!("vetoing" in globalThis)) {
      for (const name of ["Setting", "Actor", "ActiveEffect", "ChatMessage", "Combat", "Combatant", "JournalEntry"]) {
        for (const hook of ["Create", "Update", "Delete"].map((verb) => `pre${verb}${name}`)) {
          const counts = name !== "JournalEntry";
          Hooks.on(hook, (_doc, changes) => {
            const allowed = typeof vetoing === "number" ? !counts || --globalThis.vetoing !== 0 : vetoing !== hook;
            if (!allowed) globalThis.vetoed = { documentName: name, isMarkOfDefeat: "defeated" in changes };
            return allowed;
          });
        }
      }
    }
    globalThis.vetoing = which;
  }, which);

/** Opens the pouch window on one of its tabs. */
export async function openPouch(gm: Seat, tab: string) {
  await api(gm, "openPouch");
  const pouch = gm.locator("#fate-shards-pouch");
  await pouch.locator(`.tabs [data-tab="${tab}"]`).click();
  await pouch.locator(`.tab.active[data-tab="${tab}"]`).waitFor();
  return pouch;
}

/** Stops a page's timers, so that only `clock.fastForward` moves them. Resume them before the table is to settle. */
export async function stopClock(seat: Seat) {
  const time = Date.now();
  await seat.clock.install({ time: time - 600_000 });
  await seat.clock.pauseAt(time);
}

/** Matches the module's packets of one kind. */
export const packets =
  (kind: string) =>
  ({ payload }: { payload: unknown }) =>
    (payload as { kind?: string } | null)?.kind === kind;

/** The user whose tab the server names as the one that writes. */
export const servingUser = (table: Table) =>
  table.world().User?.find(({ _id }) => _id === stored(table, "server")?.user)?.name;

/** Sends commands on the module's socket as a player's console could, all at once. Returns their outcomes. */
export const sendRaw = (seat: Seat, commands: unknown[], extra: object = {}) =>
  seat.evaluate(
    ([channel, commands, extra]) => {
      const { tab } = game.settings.get("fate-shards", "server");
      const send = (command) =>
        new Promise<string>((resolve) => {
          const ask = { kind: "ask", tab, id: foundry.utils.randomID(), command, ...extra };
          game.socket.on(channel, ({ kind, id, outcome }) => kind === "answer" && id === ask.id && resolve(outcome));
          game.socket.emit(channel, ask);
        });
      return Promise.all(commands.map(send));
    },
    [CHANNEL, commands, extra] as const,
  );
