import { attempt } from "../../../util/attempt";
import { patched } from "../../../util/patch";
import { at } from "../../../util/unknown";
import type { Services } from "../../adapter";
import { tokenAt } from "../../common/documents";
import { wrap, type Wrapped } from "../../common/wrap";
import { parseRoll } from "../../d20/roll-data";
import { contextOf, hasBothTraits } from "../data";
import { systemFlagAt } from "../flags";
import { isUnseen, TARGET_HELPER, targetsOn } from "./data";
import { takeOverChanges } from "./moved-rows";
import { ROW_TOKEN } from "./rows";

type Token = TokenDocument.Implementation;

/** The tokens of one troop share a row, and so do those of one actor. */
const rowKey = (token: Token): unknown => systemFlagAt(token, "troop.id") ?? token.actor?.uuid ?? token.uuid;

/** The tokens that have a row on this screen, in Toolbelt's order. Only a damage card has rows for splash. */
function tokensAsDrawn(message: ChatMessage.Implementation): Token[] {
  const { isGM } = game.user;
  const { targets, splashed } = targetsOn(message);
  const lists = at(message, `${TARGET_HELPER}.type`) === "damage" ? [targets, splashed] : [targets];
  const tokens = lists.flatMap((uuids) =>
    uuids
      .flatMap((uuid) => tokenAt(uuid) ?? [])
      .filter((token, index, all) => all.findIndex((other) => rowKey(other) === rowKey(token)) === index),
  );
  // A GM has foes first. A player has their own first, and then the rest of the party.
  const rank = ({ isOwner, actor }: Token): number => {
    const isPlayers = Number(!!actor?.hasPlayerOwner);
    return isGM ? isPlayers : -2 * Number(isOwner) - isPlayers;
  };
  const byName = (a: Token, b: Token): number => Number(a.name > b.name) - Number(a.name < b.name);
  return tokens.filter((token) => isGM || !isUnseen(token)).sort((a, b) => rank(a) - rank(b) || byName(a, b));
}

/** Names the token of each row. Where the rows are not the expected ones, their trays stay under the card. */
function nameRows(services: Services, message: ChatMessage.Implementation, card: HTMLElement): void {
  const rows = card.querySelectorAll(".pf2e-toolbelt-target-targetRows > .target-row");
  const tokens = tokensAsDrawn(message);
  if (!rows.length || rows.length !== tokens.length) return;
  tokens.forEach(({ id }, index) => rows[index]?.setAttribute(ROW_TOKEN, id ?? ""));
  services.redraw(message, card);
}

export function watchTargetHelper(services: Services): void {
  // Toolbelt adds its rows after the hook for a drawn message, by wrapping core's method. The system's calls that one.
  wrap(
    "CONFIG.ChatMessage.documentClass.prototype.renderHTML",
    async function (this: ChatMessage.Implementation, wrapped: Wrapped, ...args: unknown[]) {
      const card = await wrapped(...args);
      if (card instanceof HTMLElement) attempt(() => nameRows(services, this, card));
      return card;
    },
  );
  Hooks.on("preCreateChatMessage", takeOverChanges);
  // Toolbelt throws away the check's draft. The roll is the one field that it keeps whole.
  Hooks.on("pf2e-toolbelt.rollSave", ({ rollMessage, data }) => {
    const { options, fateShards } = contextOf(rollMessage);
    const [roll, added] = [parseRoll(data.roll), { rules: fateShards, cancelled: hasBothTraits(options) }];
    if (roll) data.roll = JSON.stringify(patched(roll, { "options.fateShards": added }));
  });
}
