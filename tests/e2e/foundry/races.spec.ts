/** Eight players and two GMs, one of them in two tabs, use at random under random delay while the writer changes. */
import { expect, GENERATIONS, type Seat, type Table, test } from "../harness";
import { must, setHands } from "../module";
import { isTakeover, isCommit, outcomeOf, rejoin, setSetting, stored } from "./support";

const FULL = !!process.env.FULL;
const USES = FULL ? 1000 : 60;
const HEROES = ["Maren", "Tobrin", "Isolde", "Quill", "Oswin", "Lirael", "Bramble", "Sefa"];
const HAND = 500;
const MYTHIC_USES = 23;

/** Runs in a page: rolls, and uses something on the roll, until told to stop. Keeps every answer. */
function play(name: string) {
  const { api } = game.modules.get("fate-shards");
  const token = canvas.scene.tokens.getName(name);
  const pick = (list) => list[Math.floor(Math.random() * list.length)];
  const effects = ["reroll", "reroll", "step", "step", ...(game.user.isGM ? [] : ["surge", "surge", "surge"])];
  globalThis.race = { results: [], stop: false };
  race.over = (async () => {
    while (!race.stop) {
      const rolled = await new Roll("1d20 + 5").evaluate();
      const speaker = ChatMessage.getSpeaker({ token, actor: token.actor });
      const flags = { world: { first: rolled.total } };
      const message = await ChatMessage.create({ speaker, rolls: [rolled], content: String(rolled.total), flags });
      // Sometimes two at once, as from two windows.
      const uses = Array.from({ length: pick([1, 2]) }, () => pick(effects));
      if (Math.random() < 0.1 && api.heroPoints(token.actor).mythic?.perDay > 10) uses.push("burnReroll");
      const use = (effect) => api.use(token.actor, effect, effect === "step" ? {} : { message });
      race.results.push(...(await Promise.all(uses.map(use))));
      if (!game.user.isGM && api.heroPoints(token.actor).mythic?.left < 8) await api.rest(token.actor);
    }
  })();
}

/** Runs in a page: everything that the uses should have changed. */
function audit(names: string[]) {
  const { api } = game.modules.get("fate-shards");
  const actors = names.map((name) => game.actors.getName(name));
  const ours = ({ flags }) => flags["fate-shards"] ?? {};
  return {
    ledger: api.ledger().map(({ id, type, effect, who, message, dice, amount }) => ({
      ...{ id, type, effect, who: who?.name, message, dice, amount },
    })),
    minor: [...actors, "gm"].map((holder) => api.hand(holder).minor),
    pouch: api.pouch().minor,
    mythic: actors.map((actor) => api.heroPoints(actor).mythic),
    cards: game.messages.filter((message) => ours(message).entry).map(({ id }) => id),
    rolls: game.messages
      .filter(({ isRoll }) => isRoll)
      .map((message) => ({
        id: message.id,
        first: message.flags.world.first,
        total: message.rolls[0].total,
        shown: Number(message.content),
        bought: ours(message).edits?.bought.map(({ id }) => id) ?? [],
      })),
    late: practiceTable.notices.flatMap(({ message }) => (message.startsWith("Your earlier request") ? message : [])),
  };
}

/** The uses that the server has been sent, whether or not they counted. Near enough to pace the run by. */
function counter(table: Table) {
  const ids = new Set<string>();
  const tally = { takeovers: 0, stale: 0, lateWrites: 0, uses: 0 };
  let serving = stored(table, "server").tab;
  table.network.clearLog();
  return () => {
    for (const write of table.network.writes.splice(0)) {
      const value = write.documentName === "Setting" && JSON.parse(write.data[0].value);
      const tab = isCommit(write) ? value.by.tab : write.options["fate-shards"];
      if (isTakeover(write)) [serving, tally.takeovers] = [value.tab, tally.takeovers + 1];
      else if (tab && tab !== serving) tally[value ? "stale" : "lateWrites"]++;
      else if (value && value.ledger.at(-1).type === "use") ids.add(value.ledger.at(-1).id);
    }
    table.network.emits.length = 0;
    return { ...tally, uses: ids.size };
  };
}

for (const generation of FULL ? GENERATIONS : [14 as const]) {
  test(`${USES} uses across takeovers and drops: none lost or doubled (v${generation}) @long`, async ({
    openTable,
  }) => {
    test.setTimeout(FULL ? 3_000_000 : 600_000);
    const table = await openTable({
      generation,
      users: ["Gamemaster 2", "Player 5", "Player 6", "Player 7", "Player 8"],
    });
    // Foundry throws when it is told of a change to a document that the tab never saw.
    table.allow(/(ChatMessage|JournalEntryPage) "\w+" does not exist/);
    const gms: Seat[] = [];
    const players: Seat[] = [];
    for (const user of ["Gamemaster", "Gamemaster", "Gamemaster 2"]) gms.push(await table.join(user));
    for (let i = 1; i <= HEROES.length; i++) players.push(await table.join(`Player ${i}`));
    const seats = [...gms, ...players];
    // Nobody looks at these pages, and drawing eleven of them would be most of the work.
    for (const seat of seats) await setSetting(seat, "trays", false);
    const blind = (seat: Seat) => seat.addStyleTag({ content: "body { display: none !important }" });
    await Promise.all(seats.map(blind));

    await must(gms[1], "startSession");
    await must(gms[1], "setStock", { minor: 9 * HAND });
    await setHands(gms[1], Object.fromEntries([...HEROES, "gm"].map((name) => [name, { minor: HAND }])));
    await must(
      gms[1],
      "adjustAll",
      HEROES.map((name) => ({ holder: `@${name}`, mythicTier: 10 })),
    );
    await table.settle();
    const setUp = await gms[0].evaluate(audit, HEROES);

    const count = counter(table);
    table.network.setLatency({ jitter: 20 });
    // One GM tab only serves, so that it can be cut off without losing the answers that it was given.
    const users = [gms[0], gms[2], ...players];
    await Promise.all(users.map((seat, i) => seat.evaluate(play, ["Foe 1", "Foe 2", ...HEROES][i])));
    async function reloadSpare() {
      table.disconnect(gms[1].peer);
      await rejoin(table, gms[1]);
      await blind(gms[1]);
    }
    for (let round = 1; count().uses < USES; round++) {
      const goal = Math.min(USES, count().uses + 1 + Math.floor(Math.random() * 10));
      await expect.poll(() => count().uses, { intervals: [20], timeout: 120_000 }).toBeGreaterThanOrEqual(goal);
      if (round % 4 === 2) table.drop(gms[1].peer, round % 8 === 2 ? {} : { notice: "late", absent: false });
      else if (round % 4 === 3) table.reconnect(gms[1].peer);
      else if (round % 4 === 1) {
        // The serving tab says goodbye, but carries on until it hears that another has taken its place.
        await Promise.all(gms.map((gm) => gm.evaluate(() => dispatchEvent(new Event("pagehide")))));
      } else await reloadSpare();
    }
    await reloadSpare();
    const stopping = users.map((seat) => seat.evaluate(() => ((race.stop = true), race.over.then(() => race.results))));
    const results = (await Promise.all(stopping)).flat();
    table.network.setLatency();
    const timeouts = results.filter(({ reason }) => reason === "timeout").length;
    const lateOf = async () =>
      (await Promise.all(users.map((seat) => seat.evaluate(audit, HEROES)))).flatMap(({ late }) => late);
    await expect.poll(async () => (await lateOf()).length, { timeout: 120_000 }).toBeGreaterThanOrEqual(timeouts);
    await table.settle();

    const [view, ...others] = await Promise.all(seats.map((seat) => seat.evaluate(audit, HEROES)));
    for (const other of others) expect({ ...other, late: [] }).toEqual({ ...view, late: [] });
    const entries = view.ledger.slice(setUp.ledger.length);
    const uses = entries.filter(({ type }) => type === "use");
    const ids = uses.map(({ id }) => id);
    expect(new Set(ids).size).toBe(ids.length);
    expect(ids.length).toBeGreaterThanOrEqual(USES);
    expect(stored(table).ledger.length, "most of the ledger is in the archive").toBeLessThan(ids.length);

    // What the askers were told is what the ledger holds.
    const accepted = results.flatMap(({ id }) => id ?? []);
    const lateAccepted = (await lateOf()).filter((text) => text.includes("did go through")).length;
    expect(ids).toEqual(expect.arrayContaining(accepted));
    expect(ids.length - accepted.length).toBeLessThanOrEqual(Math.min(timeouts, lateAccepted));
    const reasons = ["timeout", "predestined", "already-rerolled", "locked", "closed", "cannot-pay", "gm-behind"];
    expect(results.filter(({ ok, reason }) => !ok && !reasons.includes(reason))).toEqual([]);

    // What the ledger holds was paid once.
    const shards = uses.filter(({ effect }) => effect === "reroll" || effect === "step");
    const paidBy = (...names: string[]) => HAND - shards.filter(({ who }) => names.includes(who)).length;
    expect(view.minor).toEqual([...HEROES.map((name) => paidBy(name)), paidBy("Foe 1", "Foe 2")]);
    expect(view.pouch).toBe(shards.length);
    const mythicOf = (name: string) => {
      const own = entries.filter(({ who }) => who === name);
      const perDay = MYTHIC_USES - own.filter(({ effect }) => effect === "burnReroll").length;
      const today = own.slice(own.findLastIndex(({ type }) => type === "rest") + 1);
      return { tier: 10, perDay, left: perDay - today.filter(({ effect }) => effect === "surge").length };
    };
    expect(view.mythic).toEqual(HEROES.map(mythicOf));

    // And applied once.
    const announced = uses.filter(({ effect }) => effect === "step").map(({ id }) => id);
    expect(view.cards.slice(setUp.cards.length).sort()).toEqual(announced.sort());
    for (const { id, first, ...card } of view.rolls) {
      const own = uses.filter(({ message }) => message === id);
      const total = own.reduce((sum, { dice, amount }) => sum + (dice ? dice.kept - dice.old : amount), first);
      expect({ ...card, bought: card.bought.sort() }).toEqual({
        total,
        shown: total,
        bought: own.map(({ id }) => id).sort(),
      });
    }

    const { takeovers, stale, lateWrites } = count();
    expect(takeovers).toBeGreaterThan(0);
    if (FULL) expect(stale + lateWrites, "takeovers overlapped writes").toBeGreaterThan(0);
    const figures = { asked: results.length, accepted: ids.length, timeouts, takeovers, stale, lateWrites };
    if (FULL) console.log(`v${generation}: ${JSON.stringify(figures)}`);
    expect(await outcomeOf(gms[0], "endSession"), "the table is still served").toBe("ok");
  });
}
