import { must } from "../e2e/module";
import { median, openTable, playUses, ratioRow } from "./kit";

const drawLog = (seat) =>
  seat.evaluate(async () => {
    const log = document.querySelector("#chat .chat-log");
    const start = performance.now();
    const elements = [];
    for (const message of game.messages.contents.slice(-1000)) elements.push(await message.renderHTML());
    log.replaceChildren(...elements);
    log.getBoundingClientRect();
    return performance.now() - start;
  });

/** Draws the same 1,000 messages (a third talk, the rest rolls, 20 of them rerolled) with the module on and off, turn about. */
export async function log(browser) {
  const mix = (world) =>
    world.ChatMessage.forEach((message, i) => i % 3 || Object.assign(message, { rolls: [], content: "Table talk." }));
  const on = await openTable(browser, { bulk: { messages: 980 }, seed: mix });
  const gm = await on.join("Gamemaster");
  const player = await on.join("Player 1");
  await must(gm, "startSession");
  await playUses(gm, 20);
  await on.settle();
  const messages = structuredClone(on.world().ChatMessage);
  await on.leave(gm);
  const off = await openTable(browser, { modules: [], seed: (world) => void (world.ChatMessage = messages) });
  const seats = [player, await off.join("Player 1")];
  const times = [[], []];
  for (let round = 0; round < 25; round++) {
    for (const i of round % 2 ? [0, 1] : [1, 0]) times[i].push(await drawLog(seats[i]));
  }
  await on.close();
  await off.close();
  return [ratioRow("Drawing a log of 1,000 mixed messages, against the module off", ...times.map(median), 1.1)];
}
