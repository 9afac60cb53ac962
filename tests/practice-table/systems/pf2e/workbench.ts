/** An imitation of the module PF2e Workbench 7.5, with every option for dying turned on. Nothing in it is awaited. */
import { type ChatMessage, CONFIG, type Data, game, getProperty, Hooks, setProperty, track } from "../../client/index";
import type { ActorPF2e } from "./actor";
import { HP } from "./damage";
import type { ItemPF2e } from "./item";
import { flagOf } from "./settings";

const CHANGES: Record<string, number> = { criticalFailure: 2, failure: 1, success: -1, criticalSuccess: -2 };

async function changeDying(actor: ActorPF2e, by: number): Promise<void> {
  const { value, max } = actor.system.attributes.dying;
  if (value + by <= 0) return actor.decreaseCondition("dying", { forceRemove: true });
  await actor.increaseCondition("dying", { value: by, max });
  if (value + by >= max) await actor.combatant?.toggleDefeated();
}

/** Whether the latest damage has already been answered with Dying. */
let justDropped = false;

/** Any report of damage to someone who is dying counts, whatever they lost. */
function onReport({ content, speakerActor, isAuthor }: ChatMessage): void {
  const actor = speakerActor as ActorPF2e | null;
  if (!isAuthor || !content.includes("damage-taken") || content.includes("healed")) return;
  if (!justDropped && actor?.hasCondition("dying")) void track(changeDying(actor, 1));
  justDropped = false;
}

/** On the client that makes the update, and before any other module has had its say. */
function onHitPoints(actor: ActorPF2e, changes: Data): void {
  const { hp, wounded } = actor.system.attributes;
  const next = getProperty(changes, `${HP}.value`);
  if (typeof next !== "number" || actor.type !== "character") return;
  justDropped = hp.value > 0 && next <= 0;
  if (justDropped && actor.items.some(({ slug }) => slug === "orc-ferocity")) {
    setProperty(changes, `${HP}.value`, 1);
    return void track(actor.increaseCondition("wounded"));
  }
  if (justDropped) void track(changeDying(actor, wounded.value + 1));
  if (hp.value <= 0 && next > 0) void track(actor.decreaseCondition("dying", { forceRemove: true }));
}

/** On the active GM's client, whoever deleted it and why. */
async function onDyingDeleted(actor: ActorPF2e): Promise<void> {
  await actor.increaseCondition("wounded");
  if (!actor.system.attributes.hp.value) await actor.toggleCondition("unconscious", { active: true });
}

/** Whenever the newest message is drawn for its author, and has the note of a recovery check. */
function onDrawn(message: ChatMessage): void {
  const notes = ["critFailure", "failure", "success", "critSuccess"].map((key) =>
    game.i18n.localize(`PF2E.Recovery.${key}`),
  );
  const isNewest = message === game.messages.contents.at(-1);
  if (!message.isAuthor || !isNewest || !notes.some((note) => message.flavor.includes(note))) return;
  void track(changeDying(message.speakerActor as ActorPF2e, CHANGES[String(flagOf(message, "context.outcome"))] ?? 0));
  void track(CONFIG.ChatMessage.documentClass.create({ flavor: "The check was applied.", speaker: message.speaker }));
  void track(message.delete({ render: false }));
}

export function installWorkbench(): void {
  game.settings.register("xdy-pf2e-workbench", "handleDyingRecoveryRoll", { scope: "world", default: true });
  Hooks.on("preUpdateActor", onHitPoints);
  Hooks.on("createChatMessage", onReport);
  Hooks.on("renderChatMessageHTML", onDrawn);
  Hooks.on("deleteItem", ({ slug, actor }: ItemPF2e) => {
    if (slug === "dying" && game.user.isActiveGM) void track(onDyingDeleted(actor as ActorPF2e));
  });
}
