import { must, setHands } from "../e2e/module";
import { median, openTable, playUses, ratioRow } from "./kit";

async function drawLog(seat) {
  const time = await seat.evaluate(async () => {
    const log = document.querySelector("#chat .chat-log");
    const start = performance.now();
    const elements = [];
    for (const message of game.messages.contents.slice(-1000)) elements.push(await message.renderHTML());
    log.replaceChildren(...elements);
    await ui.chat.scrollBottom();
    return performance.now() - start;
  });
  // Its painting must not take time from the other page.
  await seat.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 50))));
  return time;
}

/** Posts talk and rolls, one to two. */
const chatter = (gm, count) =>
  gm.evaluate(async (count) => {
    const speaker = ChatMessage.getSpeaker({ actor: game.actors.getName("Tobrin") });
    const data = [];
    for (let i = 0; i < count; i++) {
      const roll = i % 3 && (await new Roll("1d20 + 5").evaluate());
      data.push(roll ? { speaker, rolls: [roll], content: String(roll.total) } : { speaker, content: "Table talk." });
    }
    await ChatMessage.createDocuments(data);
  }, count);

/** Draws the same 1,000 messages with the module on and off, turn about. The last ten are the viewer's open rolls. */
export async function log(browser) {
  const on = await openTable(browser);
  const gm = await on.join("Gamemaster");
  await must(gm, "startSession");
  for (let i = 0; i < 25; i++) {
    await playUses(gm, 2);
    await chatter(gm, 38);
  }
  await setHands(gm, { Maren: { minor: 1, moderate: 1, major: 1 } });
  const player = await on.join("Player 1");
  for (let i = 0; i < 10; i++) await player.act("Skill");
  await on.settle();
  const messages = structuredClone(on.world().ChatMessage);
  await on.leave(gm);
  const off = await openTable(browser, { modules: [], seed: (world) => void (world.ChatMessage = messages) });
  const seats = [player, await off.join("Player 1")];
  const times = [[], []];
  for (let round = 0; round < 41; round++) {
    for (const i of round % 2 ? [0, 1] : [1, 0]) times[i].push(await drawLog(seats[i]));
  }
  await on.close();
  await off.close();
  return [ratioRow("Drawing a log of 1,000 mixed messages, against the module off", ...times.map(median), 1.1)];
}
