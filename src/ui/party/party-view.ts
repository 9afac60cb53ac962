/** Who holds what, as far as this user may know it (B7). A hand that is still being drawn tells nothing. */
import type { Snapshot } from "../../foundry/read/snapshot";
import { GM } from "../../rules/model/fields";
import { size, TIERS } from "../../rules/model/shards";
import type { Creature } from "../../rules/model/world";
import { pouchOf } from "../../rules/pouch/pouch";
import { seesPouch } from "../../rules/secrets";
import { creatures } from "../cards/people";
import { isAnyoneDrawing } from "../draw/follow-deals";
import { type HeroView, heroView } from "../holdings/hero";
import { locksOn } from "../holdings/lasting";
import { deedsOf, type Held, heldBy } from "../holdings/shards";
import { portraitOf } from "../words/pictures";
import { type Gem, gemsOf, percent, shownName, t } from "../words/text";

export interface MemberView {
  id: string;
  name: string;
  portrait?: string;
  /** From Font Awesome, where there is no portrait. */
  icon: string;
  player?: string;
  /** Their player is not connected. */
  away?: boolean;
  /** Absent at a table that plays without shards. */
  hand?: Held;
  hero?: HeroView;
  locks?: string[];
}

/** What is seen of the GM's hand and the pouch: both, or neither. */
interface SharedView {
  gm?: MemberView;
  pouch?: Held<Gem & { odds: string }> & { caption: string };
}

/** A character as the token that is in play, where there is one: that is what fights and falls. */
export const inPlay = (context: Snapshot, character: Creature): Creature =>
  creatures(context, [character.who.id])[0] ?? character;

export function memberView(context: Snapshot, character: Creature): MemberView {
  const creature = inPlay(context, character);
  const { home, fight } = creature;
  const user = game.users.get(creature.player ?? "");
  return {
    id: home.id,
    name: shownName(context, home),
    portrait: portraitOf(context, home),
    icon: "user",
    player: user && (user.active ? user.name : t("party.away", { player: user.name })),
    away: user && !user.active,
    hand: heldBy(context, home.id),
    hero: heroView(context, creature),
    locks: fight && locksOn(context, fight).map((lock) => t(`lock.badge.${lock}`)),
  };
}

function pouchView(context: Snapshot): SharedView["pouch"] {
  const pouch = pouchOf(context.table);
  const caption = t(size(pouch) ? "pouch.contents" : "pouch.empty");
  if (isAnyoneDrawing()) return { drawing: true, caption };
  return {
    caption,
    gems: gemsOf(pouch, TIERS).map((gem) => ({ ...gem, odds: percent(gem.count / (size(pouch) || 1)) })),
    deeds: deedsOf(context),
  };
}

export function sharedView(context: Snapshot): SharedView {
  if (!context.settings.shards || !seesPouch(context)) return {};
  return { gm: { id: GM, name: t("gm"), icon: "dungeon", hand: heldBy(context, GM) }, pouch: pouchView(context) };
}
