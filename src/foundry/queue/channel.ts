import * as v from "valibot";
import { Command } from "../../rules/commands";
import { explain, flag, LIMITS, str } from "../../rules/fields";
import type { Entry } from "../../rules/ledger/entry";
import { MODULE_ID } from "../../util/module-id";
import { callAt } from "../../util/unknown";
import { history } from "../storage/archive";
import { TAB } from "../documents";
import { carryOut } from "./automatic-commands";
import { claim, isServing, server, serverChanged, vacancy } from "./server";
import { signal } from "../../util/signal";
import { committed } from "../storage/store";
import { type Denial, enqueue, finished, type Outcome } from "./queue";

/** Every reason why a request may not go through. What follows `invalid:` names the input at fault. */
export type Why = Denial | "no-gm" | "gm-permission" | "timeout" | `invalid:${string}`;

export interface Answer {
  id: string;
  outcome: "ok" | Why;
}

/** An unanswered request is sent again after this long, and then at growing intervals. */
const NUDGE_MS = 1500;
/** A serving tab that does not answer a repeated request within this long is taken to be gone. */
const DOUBT_MS = 1200;
const TIMEOUT_MS = 10_000;
export const CHANNEL = `module.${MODULE_ID}`;

const id = v.pipe(str, v.regex(/^[a-z0-9]{16}$/i));
const Packet = v.variant("kind", [
  /** Without a command it only asks what became of the request, and makes sure that it never runs later. */
  v.object({ kind: v.literal("ask"), tab: str, id, command: v.optional(v.unknown()), again: flag }),
  v.object({ kind: v.literal("answer"), tab: str, id, user: str, outcome: str }),
  v.object({ kind: v.literal("done"), tab: str, id }),
  v.object({ kind: v.picklist(["alive", "bye"]), tab: str }),
]);
type Packet = v.InferOutput<typeof Packet>;
type Ask = Extract<Packet, { kind: "ask" }>;

/** The outcome of a request that had timed out is now known. */
export const lateAnswer = signal<[Answer]>();
/** An entry has been paid for and applied. Fires on every client. */
export const settled = signal<[Entry]>();

const waiting = new Map<string, { resend(): void; answer(outcome: Answer["outcome"]): void }>();
const answers = new Map<string, Promise<Outcome>>();
const rates = new Map<string, number[]>();
/** The entries that this client has seen paid for, and not yet heard to be applied. */
const unsettled = new Set<string>();
let doubt: number | undefined;

/** Sends a packet to every tab, this one included. */
function send(packet: Packet): void {
  if (packet.kind !== "ask" || !isServing()) callAt(game, "socket.emit", CHANNEL, packet);
  receive(packet, game.user.id);
}

function isTooFast(user: User.Implementation): boolean {
  const time = Date.now();
  const recent = (rates.get(user.id ?? "") ?? []).filter((earlier) => time - earlier < 1000);
  const over = !user.isGM && recent.length >= LIMITS.requestsPerSecond;
  rates.set(user.id ?? "", over || user.isGM ? recent : [...recent, time]);
  return over;
}

/** A command, or what is wrong with it. */
function parse(command: unknown): Command | `invalid:${string}` {
  const result = v.safeParse(Command, command, { abortEarly: true });
  return result.success ? result.output : `invalid:${explain(result.issues)}`;
}

function handle({ id, command: raw, again }: Ask, user: User.Implementation): Promise<Outcome> {
  // A repeated request may have been carried out by another tab, so it is never turned away for speed alone.
  const limited = isTooFast(user);
  if (limited && !(again && history().get(id))) return Promise.resolve("rate-limited");
  const command = raw === undefined ? undefined : parse(raw);
  if (typeof command === "string") return Promise.resolve(command as Denial);
  return enqueue((live) => {
    if (command) return carryOut(command, live, id, user);
    return history().get(id)?.user === user.id ? "ok" : "expired";
  });
}

/** Answers a request, with the same answer however often it comes. */
async function serve(ask: Ask, user: User.Implementation): Promise<void> {
  if (ask.again) send({ kind: "alive", tab: TAB });
  const key = [user.id, ask.id].join();
  const answer = answers.get(key) ?? handle(ask, user);
  answers.set(key, answer);
  for (const old of answers.keys())
    if (answers.size > 500) answers.delete(old);
    else break;
  const outcome = await answer;
  if (!outcome) answers.delete(key);
  else if (isServing()) send({ kind: "answer", tab: TAB, id: ask.id, user: user.id ?? "", outcome });
}

/** The sender is who Foundry's server says it is; nothing in a packet is taken as proof of anything. */
function receive(packet: unknown, senderId: unknown): void {
  const sender = game.users.get(String(senderId));
  if (!sender || !v.is(Packet, packet) || packet.tab !== server().tab) return;
  if (packet.kind === "ask") {
    if (isServing()) void serve(packet, sender);
    else if (packet.again && game.user.isGM) doubt ??= window.setTimeout(takeOver, DOUBT_MS);
    return;
  }
  if (sender.id !== server().user) return;
  trust();
  if (packet.kind === "answer" && packet.user === game.user.id) {
    // A refusal can be overtaken: by a slow write of that same tab, or by another tab that served meanwhile.
    const paid = packet.outcome !== "stuck" && history().get(packet.id)?.user === packet.user;
    waiting.get(packet.id)?.answer(paid ? "ok" : (packet.outcome as Answer["outcome"]));
  } else if (packet.kind === "bye" && !isServing()) void claim();
  const entry = packet.kind === "done" && unsettled.delete(packet.id) && history().get(packet.id);
  if (entry) settled.fire(entry);
}

function trust(): void {
  clearTimeout(doubt);
  doubt = undefined;
}

function takeOver(): void {
  trust();
  void claim();
}

/**
 * Asks the serving tab to carry out a command. The request is repeated, under the same id, until some tab answers. If
 * none has within the time limit the outcome is `timeout`, and the true one follows through `lateAnswer`.
 */
export function request(raw: unknown): Promise<Answer> {
  const id = foundry.utils.randomID();
  const command = parse(raw);
  const refusal = typeof command === "string" ? command : vacancy();
  if (refusal) return Promise.resolve({ id, outcome: refusal });
  return new Promise((resolve) => {
    let late = false;
    let nudge: number;
    const ask = (again: boolean): void =>
      send({ kind: "ask", tab: server().tab, id, command: late ? undefined : command, again });
    const repeat = (delay: number): void => {
      nudge = window.setTimeout(() => {
        repeat(Math.min(delay * 1.5, 30_000));
        ask(true);
      }, delay);
    };
    const limit = setTimeout(() => {
      late = true;
      resolve({ id, outcome: "timeout" });
      ask(true);
    }, TIMEOUT_MS);
    waiting.set(id, {
      resend: () => ask(true),
      answer(outcome) {
        waiting.delete(id);
        [nudge, limit].forEach(clearTimeout);
        if (late) lateAnswer.fire({ id, outcome });
        else resolve({ id, outcome });
      },
    });
    repeat(NUDGE_MS);
    ask(false);
  });
}

export function openChannel(): void {
  committed.on((entry) => entry && unsettled.add(entry.id));
  finished.on(({ id }) => send({ kind: "done", tab: TAB, id }));
  Hooks.once("ready", () => {
    callAt(game, "socket.on", CHANNEL, receive);
    serverChanged.on(() => {
      trust();
      for (const pending of [...waiting.values()]) pending.resend();
    });
    window.addEventListener("pagehide", () => isServing() && send({ kind: "bye", tab: TAB }));
  });
}
