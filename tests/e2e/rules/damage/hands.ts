/** What a GM or a player does about damage, in each system's own way. It uses nothing of the module. */
import type { Seat } from "../../harness";

/** Runs in the page. */
function makeHands() {
  const system = game.system.id;
  const HP = "system.attributes.hp";
  const tokenOf = (name: string) => canvas.scene.tokens.getName(name);
  const actorOf = (name: string) => tokenOf(name).actor;
  const newest = () => game.messages.contents.at(-1).id;
  const press = async (button: HTMLElement) => {
    button.click();
    await practiceTable.settle();
  };
  const pressOnTable = (label: string) =>
    press([...document.querySelectorAll("#table-actions button")].find((one) => one.textContent.trim() === label));
  const pressOnCard = async (id: string, selector: string) => {
    await practiceTable.settle();
    await press(document.querySelector(`#chat [data-message-id="${id}"] ${selector}`));
  };

  const hands = {
    hp(name: string): { value: number; temp: number } {
      const { value, temp } = actorOf(name).system.attributes.hp;
      return { value, temp: temp ?? 0 };
    },

    /** Types on the sheet. */
    async set(name: string, hp: { value?: number; temp?: number; tempmax?: number }) {
      await actorOf(name).update({ [HP]: hp });
    },

    /** Types what is left after some damage: temporary hit points first, unless they are overlooked. */
    async type(name: string, amount: number, pastTemp = false) {
      const { value, temp } = hands.hp(name);
      const absorbed = pastTemp ? 0 : Math.min(temp, amount);
      const left = value - amount + absorbed;
      await hands.set(name, { value: system === "pf1" ? left : Math.max(0, left), temp: temp - absorbed });
    },

    /** Damage from no roll, as a trap's macro would deal it. */
    async hurt(name: string, amount: number) {
      if (system === "generic") await hands.type(name, amount);
      else await actorOf(name).applyDamage(system === "pf2e" ? { damage: amount, token: tokenOf(name) } : amount);
    },

    /** Gives a character this maximum, all of it, and no temporary hit points. */
    async restore(name: string, max: number) {
      const actor = actorOf(name);
      if (system === "pf1") await actor.itemTypes.class[0].update({ "system.hp": max });
      else await actor.update({ [system === "pf2e" ? "system.build.hp" : `${HP}.max`]: max });
      await hands.set(name, { value: max, temp: 0 });
    },

    /** Gives Foe 1 a weapon whose one die can show any total. */
    async arm() {
      const weapon = actorOf("Foe 1").items.contents.find(({ name }) => /Claws|Longsword/.test(name));
      if (system === "pf2e") await weapon.update({ "system.dice": "1d50" });
      if (system === "dnd5e") await weapon.update({ "system.activities.dnd5eactivity000.damage.dice": "1d50" });
      if (system !== "pf1") return;
      const [action] = weapon.toObject().system.actions;
      await weapon.update({ "system.actions": [{ ...action, damage: { ...action.damage, formula: "1d50 + 3" } }] });
    },

    /** Foe 1 attacks with this die, and rolls damage. In pf1 both are on one card. */
    async strike(victim: string, total: number, natural = 13): Promise<{ attack: string; damage: string }> {
      tokenOf("Foe 1").object.control();
      tokenOf(victim).object.setTarget(true);
      const face = total - ({ pf2e: 4, generic: 0 }[system] ?? 3);
      practiceTable.scriptDice([natural, face]);
      await pressOnTable("Attack");
      const attack = newest();
      if (system === "pf2e") await pressOnCard(attack, "button.success");
      if (system === "dnd5e") await pressOnTable("Damage");
      if (system === "generic") {
        const speaker = ChatMessage.getSpeaker({ actor: actorOf("Foe 1"), token: tokenOf("Foe 1") });
        await new Roll("1d50").toMessage({ speaker, flavor: "Damage" });
      }
      return { attack, damage: newest() };
    },

    /** Applies a roll from its card; the generic system can only type it. Returns the newest message. */
    async apply(name: string, id: string, total: number, multiplier = 1): Promise<string> {
      const [actor, message] = [actorOf(name), game.messages.get(id)];
      if (system === "generic") await hands.type(name, Math.floor(total * multiplier));
      if (system === "pf1") await actor.applyDamage(total, { message, attackIndex: 0, ratio: multiplier });
      if (system === "dnd5e")
        await actor.applyDamage([{ value: total, type: "slashing" }], { origin: message, multiplier });
      if (system === "pf2e") {
        tokenOf(name).object.control();
        await pressOnCard(id, `[data-multiplier="${multiplier}"]`);
      }
      return newest();
    },

    /** pf2e's own undo, on its report of a hit. */
    revert: (report: string) => pressOnCard(report, ".revert-damage"),

    /** Starts a combat with these tokens, and walks away from it. */
    async leaveCombatOpen(...names: string[]) {
      const combat = await Combat.create({ scene: canvas.scene.id, active: true });
      const combatants = names.map((name, i) => {
        const { id, actorId } = tokenOf(name);
        return { tokenId: id, actorId, sceneId: canvas.scene.id, initiative: 20 - i };
      });
      await combat.createEmbeddedDocuments("Combatant", combatants);
      await combat.startCombat();
      // On v14, core throws if it draws an update of a combat that nobody views.
      await combat.update({ active: false }, { render: false });
    },
  };
  return (globalThis.hands = hands);
}

type Hands = ReturnType<typeof makeHands>;

declare global {
  var hands: Hands;
}

/** Gives a page its `hands`, and returns the same for use from outside. */
export async function handsOf(seat: Seat, settle: () => Promise<void>) {
  await seat.evaluate(`void (${makeHands.toString()})()`);
  const call =
    (name: string) =>
    async (...args: unknown[]) => {
      const result = await seat.evaluate(([name, args]) => hands[name](...args), [name, args] as const);
      await settle();
      return result;
    };
  return new Proxy({}, { get: (_, name: string) => (name === "then" ? undefined : call(name)) }) as {
    [K in keyof Hands]: (...args: Parameters<Hands[K]>) => Promise<Awaited<ReturnType<Hands[K]>>>;
  };
}
