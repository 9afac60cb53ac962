import { api, presentCharacters } from "../../api";
import { adapter } from "../../foundry/documents";
import { knownProblems } from "../../foundry/storage/problems";
import { inUse, setting, settingChanged } from "../../foundry/settings";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { handOf, pouchOf, seatOf } from "../../rules/pouch/pouch";
import { type Entry } from "../../rules/ledger/entry";
import { GM } from "../../rules/records";
import { shortfall } from "../../rules/pouch/session";
import { size, TIERS } from "../../rules/pouch/shards";
import { isUndoable, undoChain } from "../../rules/ledger/undo";
import type { Creature } from "../../rules/world";
import { MODULE_ID } from "../../util/module-id";
import { onHook } from "../../util/hooks";
import { actions, forget } from "../render/actions";
import { problemText } from "./pouch-data";
import { datedLine } from "../render/ledger-line";
import { swapsOf } from "../chat/notes";
import { partyView, saveGrid } from "./pouch-party";
import { pref, prefs, pressed } from "../render/form-state";
import { isIdle } from "../moments/prompt";
import { render } from "../render/templates";
import { gemsOf, nameOf, percent, plural, t } from "../render/text";
import { LiveWindow, openWindow } from "../render/window";

const ID = "fate-shards-pouch";
const LEDGER_PAGE = 30;

/** The party, and any other character whom the GM has picked to seat. */
function candidates({ world }: Snapshot): Creature[] {
  const extra = pref("otherSeat");
  if (extra && !prefs.has(`seat.${extra}`)) prefs.set(`seat.${extra}`, "on");
  const ids = [...prefs.keys()].filter((key) => key.startsWith("seat.")).map((key) => key.slice("seat.".length));
  const all = [
    ...world.party(),
    ...[...presentCharacters().map(({ uuid }) => uuid), ...ids].flatMap((id) => world.creature(id) ?? []),
  ];
  return [...new Set(all)];
}

/** Connected players' characters are ticked until the GM says otherwise. */
const isTicked = ({ home }: Creature): boolean =>
  !!(prefs.get(`seat.${home.id}`) ?? presentCharacters().some(({ uuid }) => uuid === home.id));

function seatView(context: Snapshot, creature: Creature): object {
  const { table, settings } = context;
  const { home, player } = creature;
  const user = game.users.get(player ?? "");
  const seated = table.session.seats.some((seat) => seat.id === home.id || (player && seat.player === player));
  // A player who has changed character is offered the shards of the last one.
  const former =
    settings.shards &&
    user?.character?.uuid === home.id &&
    table.hands.find((hand) => hand.player === player && hand.who.id !== home.id && size(hand.shards));
  return {
    ...home,
    player: user?.name,
    away: !user?.active,
    ticked: isTicked(creature),
    gems: settings.shards && gemsOf(handOf(table, home.id)),
    dealIn: table.session.open && !seated && (settings.shards || !seatOf(table, home.id)),
    former: former && { id: former.who.id, label: t("pouch.carry", { who: nameOf(former.who) }) },
  };
}

function sessionView(context: Snapshot, heroes: Creature[]): object {
  const { table, settings } = context;
  const pouch = pouchOf(table);
  const short = settings.shards ? shortfall(context, heroes.filter(isTicked).length) : 0;
  const others = pref("seatAny") ? game.actors.filter((actor) => adapter().isHero(actor) || actor.hasPlayerOwner) : [];
  return {
    status: t(table.session.open ? "pouch.running" : "pouch.closed", { n: table.session.number }),
    seats: heroes.map((creature) => seatView(context, creature)),
    seatAny: pref("seatAny"),
    others: others.map(({ uuid, name }) => ({ uuid, name })),
    short: short && plural("pouch.short", short),
    again: table.session.open && !isIdle(),
    confirming: pressed.confirming === "start",
    pouch: gemsOf(pouch, TIERS).map((gem) => ({ ...gem, odds: percent(gem.count / (size(pouch) || 1)) })),
    empty: !size(pouch),
    gmGems: gemsOf(handOf(table, GM)),
    swaps: swapsOf(context),
    deeds: table.deeds.flatMap(({ name, holder }) => (!holder && name) || []),
  };
}

/** The ledger, newest first, a page at a time. */
function ledgerView(context: Snapshot): object {
  const shown = Number(pref("ledgerSize") ?? LEDGER_PAGE);
  const entries: Entry[] = [];
  for (const entry of context.history.newest()) if (entry.type !== "narrate" && entries.push(entry) > shown) break;
  const lines = entries.slice(0, shown).map((entry) => {
    const chain = isUndoable(context, entry) && undoChain(context, entry.id);
    const later = Array.isArray(chain) ? chain.filter(({ type }) => type === "use").length - 1 : undefined;
    return {
      ...datedLine(context, entry),
      undo: later !== undefined && (later > 0 ? plural("ledger.undoMore", later) : t("undo")),
    };
  });
  return { lines, older: entries.length > shown && shown + LEDGER_PAGE };
}

class PouchWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: ID,
    classes: [],
    window: { icon: "fa-solid fa-gem", resizable: true },
    position: { width: 600, top: 60 },
  };

  override get title(): string {
    return t(setting("shards") ? "pouch.title" : "party.title");
  }

  draw(context: Snapshot): string {
    const { table, settings } = context;
    const tab = pref("tab") ?? "session";
    const views: Record<string, () => object> = {
      session: () => sessionView(context, candidates(context)),
      party: () => partyView(context, candidates(context)),
      ledger: () => ledgerView(context),
      data: () => ({}),
    };
    return render("pouch/pouch-window", {
      ...settings,
      open: table.session.open,
      tabs: Object.keys(views).map((id) => ({ id, label: t(`tab.${id}`), current: id === tab })),
      tiers: gemsOf(table.stock, TIERS),
      problems: knownProblems().map((problem, index) => ({
        index,
        text: problemText(problem),
        newer: problem.newer,
        confirming: pressed.confirming === `discard ${index}`,
      })),
      [tab]: views[tab]?.(),
    });
  }
}

export function openPouch(): void {
  prefs.delete("tab");
  prefs.delete("idle");
  if (game.user.isGM) openWindow(ID, () => new PouchWindow());
}

async function start(): Promise<void> {
  const { ok } = await api.startSession({
    seats: candidates(snapshot())
      .filter(isTicked)
      .map(({ home }) => ({ uuid: home.id })),
  });
  if (ok) for (const key of [...prefs.keys()]) if (/^(seat\.|otherSeat)/.test(key)) forget(key);
}

async function saveStock(): Promise<void> {
  const typed = TIERS.filter((tier) => pref(`stock.${tier}`));
  const { ok } = await api.setStock(Object.fromEntries(typed.map((tier) => [tier, Number(pref(`stock.${tier}`))])));
  if (ok) for (const tier of TIERS) forget(`stock.${tier}`);
}

/** The GM opens the pouch from the hand, the token controls or the settings. */
export function addPouch(): void {
  Object.assign(actions, {
    openPouch,
    start,
    saveGrid,
    saveStock,
    give: (from: string, to: string) => api.moveHand(from, to ? { uuid: to } : undefined),
  });
  const icon = "fa-solid fa-gem";
  const [name, label, hint] = ["name", "label", "hint"].map((part) => `${MODULE_ID}.menu.${part}`);
  game.settings.registerMenu(MODULE_ID, "pouch", {
    name,
    label,
    hint,
    icon,
    restricted: true,
    type: PouchWindow,
  } as never);
  onHook("getSceneControlButtons", (controls: Partial<Record<string, { tools: Record<string, object> }>>) => {
    const tools = controls.tokens?.tools ?? {};
    const title = t(setting("shards") ? "pouch.open" : "party.open");
    const [order, visible] = [Object.keys(tools).length, game.user.isGM && inUse()];
    tools[ID] = { name: ID, title, icon, order, button: true, visible, onChange: openPouch };
  });
  settingChanged.on((key) => {
    if (key === "shards" || key === "heroPoints") void ui.controls.render({ reset: true });
  });
}
