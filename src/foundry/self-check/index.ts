import { changeRoll, parseRoll } from "../../systems/d20/roll-data";
import { parseMessage } from "../../systems/d20/changes";
import { MODULE_ID } from "../../util/module-id";
import { at, callAt } from "../../util/unknown";
import { type Message, openMessage, rewrite } from "../read/messages";
import { CHANNEL, request } from "../queue/channel";
import { vitalsOf } from "../read/creatures";
import { storedHits } from "../read/hits";
import { adapter, flagPath, rawFlag, rootOf, TAB, updateDocument, writerOf } from "../documents";
import { chance } from "../chance";
import { injuryTable, rulesJournal } from "../packs";
import { recentMessages } from "../read/recent";
import { partyActors } from "../read/snapshot";

/** One assumption. `passed` is undefined where it could not be tried. */
export interface Finding {
  id: string;
  passed?: boolean;
  error?: string;
}

/** What the checks work on: a copy of a character that only the GM can see, and whatever they create. */
interface Bench {
  actor: Actor.Implementation;
  made: { delete(): Promise<unknown> }[];
}

const PATIENCE_MS = 20_000;

/** The arguments of a hook's next call, as long as `cause` makes one. */
async function heard(hook: string, cause: () => Promise<unknown>): Promise<unknown[]> {
  let args: unknown[] = [];
  const id = callAt(Hooks, "on", hook, (...given: unknown[]) => void (args = given));
  await cause().finally(() => callAt(Hooks, "off", hook, id));
  return args;
}

/** Buys a bonus of 100 for a card's first d20, and sees whether the card shows it, and no longer once it is taken back. */
async function rewrites(message: Message): Promise<boolean> {
  const total = String((openMessage(message).edits[0]?.data.total ?? NaN) + 100);
  const shows = async (bought: Parameters<typeof rewrite>[2]): Promise<boolean> => {
    await updateDocument(message, rewrite(message, openMessage(message).original, bought).patch);
    return (await message.renderHTML()).textContent.includes(total);
  };
  const change = { type: "bonus", amount: 100, effect: "bonusAfter" } as const;
  return (await shows([{ id: TAB, index: 0, change }])) && !(await shows([]));
}

const CHECKS: Record<string, (bench: Bench) => Promise<boolean | undefined> | boolean> = {
  queue: async () => (await request({ type: "disarm", id: TAB })).outcome === "invalid:entry",

  sender() {
    if (!game.users.some((user) => user.active && !user.isSelf)) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const listener = (packet: unknown, sender: unknown): void => {
        if (at(packet, "pong") !== TAB) return;
        callAt(game, "socket.off", CHANNEL, listener);
        resolve(sender === at(packet, "user"));
      };
      callAt(game, "socket.on", CHANNEL, listener);
      callAt(game, "socket.emit", CHANNEL, { ping: TAB });
    });
  },

  async updates({ actor }) {
    await updateDocument(actor, { [flagPath("check")]: { list: [1, 2], kept: 1, gone: 1 } });
    const [, , options] = await heard("updateActor", () =>
      updateDocument(actor, { [flagPath("check.list")]: [3], [flagPath("check.gone")]: undefined }),
    );
    return JSON.stringify(rawFlag(actor, "check")) === '{"list":[3],"kept":1}' && writerOf(options) === TAB;
  },

  async dice() {
    const face = chance.die(20);
    const data = parseRoll(await new Roll("2d20kh + 1d4 + 1").evaluate({ allowInteractive: false }));
    const roll = data && Roll.fromData(changeRoll(data, { type: "die", face, keep: "new", reroll: true }) as never);
    return (
      face >= 1 &&
      face <= 20 &&
      roll?.total === face + (roll?.dice[1]?.total ?? NaN) + 1 &&
      roll.dice[0]?.total === face
    );
  },

  async chat({ actor, made }) {
    const roll = await new Roll("1d20").evaluate({ allowInteractive: false });
    const _id = foundry.utils.randomID();
    const data = {
      _id,
      rolls: [roll],
      content: String(roll.total),
      speaker: { actor: actor.id },
      whisper: [game.user.id],
    };
    const message = await ChatMessage.create(data, { keepId: true });
    if (!message) return false;
    made.push(message);
    const [, element] = await heard(adapter().renderHook ?? "renderChatMessageHTML", () => message.renderHTML());
    const drawn = !!callAt(element, "querySelector", ".message-content");
    return message.id === _id && !!rawFlag(message, "targets") && drawn && rewrites(message);
  },

  async combat({ actor, made }) {
    const combat = await Combat.create({ active: false });
    if (!combat) return false;
    made.push(combat);
    await combat.createEmbeddedDocuments("Combatant", [{ actorId: actor.id, initiative: 1, hidden: true }]);
    const [, changes] = await heard("updateCombat", () =>
      updateDocument(combat, { round: 1, turn: 0 }, { turnEvents: false }),
    );
    // The queue counts the turn before it answers.
    await request({ type: "disarm", id: TAB });
    return at(changes, "round") === 1 && at(combat.turns[0], flagPath("clock.turns")) === 1;
  },

  packs: async () => !!(await rulesJournal()) && !!(await injuryTable("Physical"))?.results.size,

  hand: () => !!document.querySelector(".fate-shards-hand"),

  system: () => (adapter().needs ?? []).every((path) => at(globalThis, path) !== undefined),

  async hitPoints({ actor }) {
    const { hp } = vitalsOf(actor);
    if (!hp) return false;
    await actor.update(adapter().hpPatch(actor, { ...hp, value: hp.value - 1 }));
    return vitalsOf(actor).hp?.value === hp.value - 1 && at(storedHits(actor), "0.amount") === 1;
  },

  async states({ actor }) {
    for (const goal of ["stable", "awake"] as const) {
      const { defeated, ...state } = vitalsOf(actor).states[goal];
      await adapter().setState(actor, state);
      const { now } = vitalsOf(actor).states;
      if (now.unconscious !== state.unconscious) return false;
    }
    return true;
  },

  async save({ actor, made }) {
    await adapter().rollSave(actor, adapter().saves(actor)[0]?.id ?? "", 15);
    const message = recentMessages().find(({ speaker, whisper }) => speaker.actor === actor.id && !whisper.length);
    if (!message) return false;
    made.push(message);
    return parseMessage(adapter(), message._source as never).d20s[0]?.kind === "save" && rewrites(message);
  },

  async sheet({ actor: { sheet } }) {
    const drawn = (): boolean => !!rootOf(sheet)?.querySelector(".fate-shards-panel, .fate-shards-header-button");
    await callAt(sheet, "render", true);
    // A V1 sheet does not say when it has finished.
    for (let i = 0; i < 100 && !drawn(); i++) await new Promise((resolve) => setTimeout(resolve, 100));
    const passed = drawn();
    await sheet?.close();
    return passed;
  },
};

/** Tests each thing that the module assumes of Foundry and the game system, and removes all that it created. */
export async function selfCheck(): Promise<Finding[]> {
  const model = partyActors()
    .find((candidate) => (vitalsOf(candidate).hp?.value ?? 0) > 1)
    ?.toObject();
  const flags = { ...model?.flags, [MODULE_ID]: {} };
  const data = model && {
    ...model,
    _id: null,
    name: game.i18n.localize(`${MODULE_ID}.selfCheck.title`),
    ownership: { default: 0 },
    flags,
  };
  const actor = data && (await Actor.create(data as never));
  if (!actor) return [{ id: "character", passed: false }];
  const bench: Bench = { actor, made: [actor] };
  const findings: Finding[] = [];
  for (const [id, check] of Object.entries(CHECKS)) {
    try {
      const patience = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
      findings.push({ id, passed: await Promise.race([check(bench), patience]) });
    } catch (error) {
      findings.push({ id, passed: false, error: String(error) });
    }
  }
  for (const doc of bench.made.reverse()) await doc.delete();
  return findings;
}

/** Answers a GM's self-check, which needs a second client to see whom the server names as a sender. */
export function answerSelfCheck(): void {
  callAt(game, "socket.on", CHANNEL, (packet: unknown) => {
    const pong = at(packet, "ping");
    if (typeof pong === "string") callAt(game, "socket.emit", CHANNEL, { pong, user: game.user.id });
  });
}
