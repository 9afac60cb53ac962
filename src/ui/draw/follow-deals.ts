/**
 * Keeps this screen's draws in step with the table. A deal is decided and saved at the GM's click; the draw only shows
 * it a shard at a time, and tells the other screens over the socket how far it has got. It writes nothing.
 */
import * as v from "valibot";
import { changed } from "../../foundry/changed";
import { isRolled } from "../../foundry/read/recent";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { committed } from "../../foundry/storage/store";
import { type Entry, isDeal, movesOf } from "../../rules/model/entry";
import { entryKey } from "../../rules/model/history";
import { lineOf } from "../../rules/ledger/line";
import { size, spread } from "../../rules/model/shards";
import type { Move } from "../../rules/model/records";
import { GM } from "../../rules/model/fields";
import { isTold, type ShownMove } from "../../rules/ledger/line";
import { MODULE_ID } from "../../util/module-id";
import { signal } from "../../util/signal";
import { nameOf } from "../words/text";
import { type Draw, Draws, isFinished, type Pull, type Share, shuffled } from "./draws";
import { wants } from "../stage/preferences";

const CHANNEL = `module.${MODULE_ID}`;

/** Says how many of a hand's shards its drawer has pulled. */
const Progress = v.object({
  kind: v.literal("drew"),
  deal: v.string(),
  holder: v.string(),
  pulled: v.pipe(v.number(), v.integer()),
});

/** A draw has begun, moved on or ended. */
export const drawsChanged = signal();

export const draws = new Draws(() => {
  drawsChanged.fire();
  changed.fire();
});

/** Whether some of a hand's shards are still to be drawn. While they are, nothing on this screen may show that hand. */
export const isDrawing = (holder: string): boolean => !!draws.unfinished(holder);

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
    const drawer = holder === GM ? deal.user : context.table.session.seats.find(({ id }) => id === holder)?.player;
    if (!drawer || !game.users.get(drawer)?.active) return [];
    return { deal: deal.id, holder, name: nameOf(move.who), drawer, shards: pullsOf(deal, move) };
  });
}

function tellOthers({ deal, holder }: Share, pulled: number): void {
  game.socket.emit(CHANNEL, { kind: "drew", deal, holder, pulled } satisfies v.InferOutput<typeof Progress>);
}

/** Pulls this user's shards until this many are out. */
export function pullTo(share: Share, count: number): void {
  tellOthers(share, count);
  draws.pullTo(share.holder, count);
}

const isMine = ({ drawer }: Share): boolean => drawer === game.user.id;

/** This user's own draw. With several, they come one after another. */
export const myDraw = (): Draw | undefined => draws.all.find(isMine);

/** Shows everything on this screen at once, and keeps nobody else waiting. */
export function skipDraw(shares: Share[] = draws.all): void {
  for (const share of shares.filter(isMine)) tellOthers(share, share.shards.length);
  draws.end(() => true);
}

/** Whether play has moved on from a draw: its session or deal is gone, the GM has edited hands, or its own has been used. */
function overtakes(entry: Entry, { deal, holder }: Share): boolean {
  if (["startSession", "endSession", "import", "adjust"].includes(entry.type)) return true;
  if (entry.type === "undo" && entry.touches.includes(entryKey(deal))) return true;
  return (
    (entry.type === "use" && !!entry.pay && entry.holder === holder) ||
    movesOf(entry).some(({ who }) => who.id === holder)
  );
}

function follow(entry: Entry | undefined): void {
  const context = snapshot();
  if (!entry || !isTold(context, entry)) return;
  draws.end((draw) => overtakes(entry, draw));
  if (!isDeal(entry)) return;
  const shares = sharesOf(context, entry);
  if (wants("showDraw")) draws.begin(shares);
  else skipDraw(shares);
}

function receive(packet: unknown, sender: string): void {
  if (!v.is(Progress, packet)) return;
  const draw = draws.unfinished(packet.holder);
  if (draw?.deal === packet.deal && draw.drawer === sender) draws.pullTo(draw.holder, packet.pulled);
}

/** Starts a draw with each deal. Called once the game is ready. */
export function watchDraws(): void {
  committed.on(follow);
  game.socket.on(CHANNEL, receive);
  // Whoever rolls has gone on to play, and must see the cards under their roll.
  Hooks.on("createChatMessage", (message) => {
    const isStillDrawing = draws.all.some((draw) => isMine(draw) && !isFinished(draw));
    if (message.isAuthor && isStillDrawing && isRolled(message)) skipDraw();
  });
  Hooks.on("userConnected", ({ id }, connected) => {
    if (!connected) draws.end(({ drawer }) => drawer === id);
  });
}
