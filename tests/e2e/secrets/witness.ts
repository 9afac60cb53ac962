/** Takes down all that reaches one user: the page, sounds, announcements, hooks and answers of the API. It knows no surface. */
import type { Seat, Table } from "../harness";

/** Runs in the page. */
function startWitnessing() {
  const heard = { hooks: [], announcements: [] };
  const { callAll } = Hooks;
  Hooks.callAll = (name, ...args) => {
    // Foundry's documents and elements are not the module's to keep secret.
    const plain = args.filter((arg) => Object.getPrototypeOf(arg ?? 0) === Object.prototype);
    if (name.startsWith("fate-shards.") && plain.length) heard.hooks.push([name, plain]);
    return callAll(name, ...args);
  };
  new MutationObserver((changes) => {
    const live = changes.filter(({ target }) => target.closest("[role=status], [role=alert], [aria-live]"));
    heard.announcements.push(...live.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent)));
  }).observe(document.body, { childList: true, subtree: true });

  // What fades after a while is held until the page has been taken down, however slow the machine is.
  const held = new Map();
  const [set, clear] = [setTimeout, clearTimeout];
  globalThis.setTimeout = (run, delay = 0, ...args) => {
    const id = set(run, delay < 500 ? delay : 2 ** 30, ...args);
    if (delay >= 500) held.set(id, () => run(...args));
    return id;
  };
  globalThis.clearTimeout = (id) => void (held.delete(id), clear(id));
  const letTimePass = () => [...held].forEach(([id, run]) => held.delete(id) && run());
  globalThis.witness = { heard, letTimePass };
}

/** Runs in the page. The page as it stands, and then with each thing of the module's that can be unfolded. */
async function readPages() {
  const page = async (root) => {
    await new Promise((resolve) => setTimeout(resolve, 5));
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    }
    await new Promise(requestAnimationFrame);
    return root.outerHTML.split(/(?=<)/).map((piece) => piece.trim());
  };
  const folds = () => document.querySelectorAll(".fate-shards [aria-expanded]");
  const pages = [await page(document.body)];
  for (let i = 0; i < folds().length; i++) {
    const root = folds()[i].closest(".fate-shards");
    folds()[i].click();
    pages.push(await page(root));
    folds()[i]?.click();
    await page(root);
  }
  return pages;
}

/** Runs in the page. Asks each reading function of the API about every creature and every message. */
function askEverything() {
  const { api } = game.modules.get("fate-shards");
  const actors = [...game.actors, ...game.scenes.contents.flatMap(({ tokens }) => tokens.map(({ actor }) => actor))];
  const rolls = game.messages.filter(({ visible, isRoll }) => visible && isRoll);
  const about = (actor) => ({
    hand: api.hand(actor),
    points: api.heroPoints(actor),
    latest: api.latestRoll(actor)?.message.id,
    retry: api.retryChoices(actor),
    offers: [undefined, ...rolls].map((message) => JSON.stringify(api.offers(actor, { message }))),
  });
  return {
    table: [api.pouch(), api.hand("gm"), api.rules(), api.exportData()],
    ledger: api.ledger(),
    creatures: [...new Set(actors)].map(about),
    choices: rolls.map((message) => api.damageChoices(message)),
    journals: game.journal.filter(({ visible }) => visible).map((journal) => journal.toObject()),
  };
}

/** Runs in the page. */
function readLogs() {
  const { soundsPlayed, textsScrolled, diceShown, notices } = practiceTable;
  return { ...witness.heard, sounds: soundsPlayed, overTokens: textsScrolled, dice: diceShown, notices };
}

/** Numbers the random ids in the order that they come up, and takes out the time of day. The cast's ids stay. */
function withoutChance<T>(record: T): T {
  const ids = new Map<string, string>();
  const text = JSON.stringify(record)
    .replace(/\b(?!user|actor|token|scene)[A-Za-z0-9]{16}\b/g, (id) => {
      if (!ids.has(id)) ids.set(id, `id${ids.size}`);
      return ids.get(id)!;
    })
    .replace(/"time":\d+/g, '"time":0')
    .replace(/"<time[^]*?"<\/time>/g, '"');
  return JSON.parse(text);
}

/** Opens the party from the hand, reads it, and closes it. */
async function readParty(seat: Seat) {
  await seat.locator('[data-action="openParty"]').dispatchEvent("click");
  const party = await seat.locator("#fate-shards-party .fate-shards").innerHTML();
  await seat.evaluate(() => foundry.applications.instances.get("fate-shards-party").close().then(Boolean));
  return party;
}

/** Starts to watch a seat. The function that it returns takes down what has reached that seat so far. */
export async function witnessAt(table: Table, seat: Seat) {
  // A page makes no sound until it has been touched.
  await seat.keyboard.press("Shift");
  await seat.evaluate(startWitnessing);
  return async () => {
    await table.settle();
    const pages = await seat.evaluate(readPages);
    const party = await readParty(seat);
    const record = { pages, party, api: await seat.evaluate(askEverything), ...(await seat.evaluate(readLogs)) };
    await seat.evaluate(() => witness.letTimePass());
    await table.settle();
    return withoutChance(record);
  };
}
