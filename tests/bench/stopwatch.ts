/** Times what a click brings about, until the slowest screen shows it. */
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "./kit";

/** Runs in a page. Notes when it first shows each sight, for the message `id` or else for a new card. */
function watch(id) {
  const seen = (globalThis.seen = {});
  const now = () => performance.timeOrigin + performance.now();
  const log = document.querySelector("#chat .chat-log");
  const card = () => (id ? log.querySelector(`[data-message-id="${id}"]`) : log.lastElementChild);
  const notes = () => (id && card()?.querySelectorAll(".fate-shards-note").length) || 0;
  const before = { card: card(), notes: notes() };
  const sights = {
    card: () => card() && card() !== before.card,
    die: () => notes() > before.notes,
  };
  if (!globalThis.observer) {
    for (const name of ["Actor", "Combat", "Combatant", "ChatMessage", "ActiveEffect", "Item", "Setting"])
      for (const verb of ["create", "update", "delete"])
        Hooks.on(verb + name, () => void (globalThis.seen.written = now()));
  }
  globalThis.observer?.disconnect();
  globalThis.observer = new MutationObserver(() => {
    for (const [name, isShown] of Object.entries(sights)) if (!seen[name] && isShown()) seen[name] = now();
  });
  globalThis.observer.observe(document.body, { childList: true, subtree: true });
}

/**
 * Runs `act`, which returns the time at which it began, at `latency` milliseconds each way. Gives, for each sight, how
 * long the slowest page took. `all` is the card and the last write of any document.
 */
export async function timed({ table, seats, latency, uplink = Infinity }, id, act) {
  await table.settle();
  await Promise.all(seats.map((seat) => seat.evaluate(watch, id)));
  table.network.setLatency({ up: latency, down: latency });
  table.network.uplink = uplink;
  const start = await act();
  // Asking the pages anything sooner would take time from them.
  await sleep(latency);
  for (let quiet = 0; quiet < 5; quiet = table.network.inFlight ? 0 : quiet + 1) await sleep(10);
  table.network.setLatency();
  table.network.uplink = Infinity;
  await table.settle();
  const pages = await Promise.all(seats.map((seat) => seat.evaluate(() => globalThis.seen)));
  const slowest = (sight) => Math.max(...pages.map((seen) => seen[sight] ?? NaN)) - start;
  const [die, card, written] = ["die", "card", "written"].map(slowest);
  return { die, card, written, all: Math.max(card, written) };
}

/** The median of each sight over several runs. */
export async function repeated(rounds, run) {
  const runs = [];
  while (runs.length < rounds) runs.push(await run());
  return Object.fromEntries(Object.keys(runs[0]).map((sight) => [sight, median(runs.map((one) => one[sight]))]));
}

/** Clicks a button, and gives the time of the click. One that asks twice has had its first click beforehand. */
export async function clickOn(button) {
  if (await button.getAttribute("data-confirm")) await button.evaluate((element) => element.click());
  return () =>
    button.evaluate((element) => {
      const start = performance.timeOrigin + performance.now();
      element.click();
      return start;
    });
}

/** The baseline: how long one bare update of a roll's message takes to show on every screen. It is taken beside each figure. */
export async function bareUpdate(evening) {
  const update = (id) => {
    const start = performance.timeOrigin + performance.now();
    void game.messages.get(id).update({ "flags.world.bench": start });
    return start;
  };
  return (await timed(evening, evening.bare, () => evening.player.evaluate(update, evening.bare))).card;
}
