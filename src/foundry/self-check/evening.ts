import * as v from "valibot";
import { Command } from "../../rules/commands";
import type { Entry } from "../../rules/model/entry";
import { MODULE_ID } from "../../util/module-id";
import { chance } from "../chance";
import { changed } from "../changed";
import { TAB } from "../documents";
import { Queue } from "../queue/queue";
import type { Answer } from "../transport/requests";
import { followTracker, onTrackerMoved } from "../turns/tracker";
import { portsOn } from "../queue/world-queue";
import { type Snapshot, snapshot } from "../read/snapshot";
import { atTableOf, scratchId, type ScratchTable, scratchTableOf } from "../scratch";
import { JournalArchive } from "../storage/journal";
import { blank, Saved, TableStore } from "../storage/table-store";
import { eventually, fault } from "./check";
import { SCRATCH_HERO, SCRATCH_SETTING } from "./leftovers";

/** The journal of the scratch ledger. */
export const scratchJournal = new JournalArchive(scratchId("Ledger0"));
scratchJournal.watch();

onTrackerMoved((position) => {
  const evening = scratchTableOf(position.combat.id);
  if (evening instanceof Evening) evening.queue.chore(() => followTracker(position));
});

/** A pouch of Minor shards only, so that whatever is dealt pays for the effects that are tried. */
const STOCK = { minor: 12, moderate: 0, major: 0, miraculous: 0 };

function readTable(): Saved {
  const stored = game.settings.get(MODULE_ID, SCRATCH_SETTING);
  return "rev" in stored ? v.parse(Saved, stored) : blank(STOCK);
}

/** The small evening that the self-check plays: a store and a queue like the world's, and what has been made so far. */
export class Evening implements ScratchTable {
  hero?: Actor.Stored;
  /** The hero's token, and two unlinked tokens of one foe. */
  tokens?: { hero: TokenDocument.Implementation; foes: TokenDocument.Implementation[] };
  combat?: Combat.Stored;
  /** The hero's saving throw, its total as it was rolled, and the total that its reroll will have. */
  save?: { message: ChatMessage.Stored; total: number; rerolledTotal?: number };
  reroll?: Entry;
  /** What the next die of the queue shows. A reroll that repeated the old die would prove nothing. */
  nextFace = 1;

  readonly store = new TableStore({
    read: readTable,
    write: (table) => game.settings.set(MODULE_ID, SCRATCH_SETTING, table),
    archive: scratchJournal,
    servingTab: () => ({ tab: TAB, user: game.user.id, epoch: 1 }),
  });

  readonly queue: Queue;
  #isOpen = true;

  constructor() {
    const ports = portsOn(this.store, { ...chance, die: () => this.nextFace });
    this.queue = new Queue({
      ...ports,
      // No other tab writes to this table.
      isServing: () => this.#isOpen,
      freshness: { isCurrent: true },
      decide: (order) => atTableOf(SCRATCH_HERO, () => ports.decide(order)),
    });
    this.queue.finished.on(() => changed.fire());
  }

  async request(command: unknown): Promise<Answer> {
    const id = scratchId();
    const outcome = await this.queue.submit({ command: v.parse(Command, command), id, user: game.user });
    return { id, outcome: outcome ?? "timeout" };
  }

  /** Waits for all that has been asked of the queue so far. */
  async idle(): Promise<void> {
    await this.queue.run(() => undefined);
  }

  /** Carries out a command that should be accepted, and returns its entry. */
  async play(command: Command): Promise<Entry> {
    const { id, outcome } = await this.request(command);
    const entry = this.store.history.get(id);
    if (outcome !== "ok" || !entry) throw fault("refused", { command: command.type, why: outcome });
    return entry;
  }

  /** Reads the scratch table as the rules see it. */
  read<T>(look: (context: Snapshot) => T): T {
    return atTableOf(SCRATCH_HERO, () => look(snapshot()));
  }

  /** Takes no more commands, and gives the last entry time to reach the journal. */
  async close(): Promise<void> {
    this.#isOpen = false;
    await eventually(() => !this.store.unarchived.length);
  }
}
