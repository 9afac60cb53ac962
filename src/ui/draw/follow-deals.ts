/**
 * Keeps this screen's draws in step with the table. A deal is decided and saved at the GM's click; the draw only shows
 * it a shard at a time, and tells the other screens over the socket how far it has got. It writes nothing.
 */
import * as v from "valibot";
import { changed } from "../../foundry/changed";
import { isStream } from "../../foundry/documents";
import { isRolled } from "../../foundry/read/recent";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { setting } from "../../foundry/settings";
import { committed, history } from "../../foundry/storage/store";
import { type Entry, isDeal, movesOf } from "../../rules/model/entry";
import { entryKey } from "../../rules/model/history";
import { handKey } from "../../rules/model/keys";
import { size, spread } from "../../rules/model/shards";
import type { Move } from "../../rules/model/table";
import { GM } from "../../rules/model/fields";
import { lineOf, type ShownMove } from "../../rules/ledger/line";
import { MODULE_ID } from "../../util/module-id";
import { nameOf } from "../words/text";
import { type Draw, Draws, isFinished, type Pull, type Share, shuffled } from "./draws";

const CHANNEL = `module.${MODULE_ID}`;

/** No draw that began longer ago than this is looked for by a page that has just loaded. */
const RECENT_MS = 5 * 60_000;

const hand = { deal: v.string(), holder: v.string() };
const Packet = v.variant("kind", [
  /** A drawer says how many of a hand's shards they have pulled. */
  v.object({ kind: v.literal("drew"), ...hand, pulled: v.pipe(v.number(), v.integer()) }),
  /** A page that has just loaded asks a drawer for that. */
  v.object({ kind: v.literal("howFar"), ...hand, drawer: v.string() }),
]);

const emit = (packet: v.InferOutput<typeof Packet>): void => void game.socket.emit(CHANNEL, packet);

export const draws = new Draws(() => changed.fire());

/** Whether some of a hand's shards are still to be drawn. While they are, nothing on this screen may show that hand. */
export const isDrawing = (holder: string): boolean => !!draws.unfinished(holder);

/** Whether any hand is still being drawn. What is missing from the pouch would then give it away. */
export const isAnyoneDrawing = (): boolean => draws.all.some((draw) => !isFinished(draw));

/** The moves of a deal that this user may see, other than shards going back. */
export const dealtIn = (context: Snapshot, deal: Entry): ShownMove[] =>
  (lineOf(context, deal).moves ?? []).filter(({ by }) => size(by) > 0);

/** What a hand was dealt, in the order that it comes out of the pouch. */
export function pullsOf(deal: Entry, { who, by, deeds = [] }: Move): Pull[] {
  const names = [...deeds];
  const shards = spread(by).map((tier) => ({ tier, deed: tier === "miraculous" ? names.shift() : undefined }));
  return shuffled(shards, deal.id + who.id);
}

/** The shares of a deal that somebody is here to draw. The GM who dealt draws the GM's. */
function sharesOf(context: Snapshot, deal: Entry): Share[] {
  return dealtIn(context, deal).flatMap((move) => {
    const holder = move.who.id;
    const seat = context.table.session.seats.find(({ id }) => id === holder);
    const drawer = holder === GM ? deal.user : (seat ?? context.world.creature(holder))?.player;
    if (!drawer || !game.users.get(drawer)?.active) return [];
    return { deal: deal.id, holder, name: nameOf(move.who), drawer, shards: pullsOf(deal, move) };
  });
}

/** Pulls this user's shards until this many are out. */
export function pullTo({ deal, holder }: Share, pulled: number): void {
  emit({ kind: "drew", deal, holder, pulled });
  draws.pullTo(holder, pulled, deal);
}

/** The page for broadcasts only looks on, whoever has opened it. */
const isMine = ({ drawer }: Pick<Share, "drawer">): boolean => drawer === game.user.id && !isStream();

/** This user's own draw, once its turn has come. With several, they come one after another. */
export const myDraw = (): Draw | undefined => draws.all.find((draw) => isMine(draw) && !draws.awaitedBy(draw).length);

function reveal(shares: Share[]): void {
  for (const { deal, holder, shards } of shares) emit({ kind: "drew", deal, holder, pulled: shards.length });
}

/** Puts this user's own shards straight into their hand, and keeps nobody waiting. The others draw on. */
export function skipDraw(): void {
  reveal(draws.all.filter(isMine));
  draws.end(isMine);
}

/** Whether play has moved on from a draw: its session or deal is gone, or its hand has been used or edited. */
function overtakes(entry: Entry, { deal, holder }: Share): boolean {
  if (entry.type === "reward") return false;
  if (["startSession", "endSession", "import"].includes(entry.type)) return true;
  if (entry.type === "undo") return entry.touches.includes(entryKey(deal));
  if (entry.type === "use" && entry.pay && entry.holder === holder) return true;
  return entry.touches.includes(handKey(holder)) || movesOf(entry).some(({ who }) => who.id === holder);
}

/** Ends the draws that an entry overtakes, and returns the shares that it deals. */
function sharesAfter(entry: Entry): Share[] {
  draws.end((draw) => overtakes(entry, draw));
  return isDeal(entry) ? sharesOf(snapshot(), entry) : [];
}

function follow(entry: Entry | undefined): void {
  const shares = entry ? sharesAfter(entry) : [];
  const skipped = setting("showDraw") ? [] : shares.filter(isMine);
  reveal(skipped);
  if (shares.length) draws.begin(shares.filter((share) => !skipped.includes(share)));
}

/** Takes up the draws of other users that may have been going on while this page loaded, and asks how far each has got. */
function rejoin(): void {
  const recent: Entry[] = [];
  for (const entry of history().newest()) {
    if (Date.now() - entry.time > RECENT_MS) break;
    recent.unshift(entry);
    if (entry.type === "startSession") break;
  }
  for (const entry of recent) draws.begin(sharesAfter(entry).filter((share) => !isMine(share)));
  for (const { deal, holder, drawer } of draws.all) emit({ kind: "howFar", deal, holder, drawer });
}

function receive(packet: unknown, sender: string): void {
  if (!v.is(Packet, packet)) return;
  const { deal, holder } = packet;
  const draw = draws.all.find((one) => one.deal === deal && one.holder === holder);
  if (packet.kind === "drew" && draw?.drawer === sender) draws.pullTo(holder, packet.pulled, deal);
  if (packet.kind === "howFar" && isMine(packet))
    emit({ kind: "drew", deal, holder, pulled: draw?.pulled ?? Number.MAX_SAFE_INTEGER });
}

/** Starts a draw with each deal. Called once the game is ready. */
export function watchDraws(): void {
  committed.on(follow);
  game.socket.on(CHANNEL, receive);
  rejoin();
  // Whoever rolls has gone on to play, and must see the cards under their roll.
  Hooks.on("createChatMessage", (message) => {
    const isStillDrawing = draws.all.some((draw) => isMine(draw) && !isFinished(draw));
    if (message.isAuthor && isStillDrawing && isRolled(message)) skipDraw();
  });
  Hooks.on("userConnected", ({ id }, connected) => {
    if (!connected) draws.end(({ drawer }) => drawer === id);
  });
}
