/** One browser tab in memory: the real store, election, queue and messenger, over the real rules and plain records. */
import * as v from "valibot";
import { type Documents, isPost, type Task } from "../../../src/foundry/writes/apply-entry";
import { Election } from "../../../src/foundry/election/election";
import { Freshness } from "../../../src/foundry/election/freshness";
import { Messenger } from "../../../src/foundry/transport/messenger";
import { type Asker, type Submission, Queue } from "../../../src/foundry/queue/queue";
import { Saved, TableStore } from "../../../src/foundry/storage/table-store";
import { decide } from "../../../src/rules/decide";
import type { Entry } from "../../../src/rules/model/entry";
import { type History, keysOf } from "../../../src/rules/model/history";
import { invert } from "../../../src/rules/model/writes";
import { applyWrite, type Documents as Plain, worldOf } from "../../rules/documents";
import type { MemoryServer } from "./memory-server";
import { applyUpdate, documentsOf, type Records, type Update, updateFor } from "./records";

const keysRecord = ({ write }: Task) => `keys ${write.doc} ${write.type}`;
const postRecord = ({ entry, write }: Task) => `${write.type} ${entry.id}`;

export class MemoryTab {
  readonly id: string;
  readonly user: Asker;
  readonly records: Records;
  readonly up;
  readonly down;
  /** A connection that is `dead` is down, but neither end knows yet. */
  link: "up" | "down" | "dead" | "closed" = "up";
  /** Rises with every drop. */
  connection = 0;
  reloadedAs?: MemoryTab;
  /** Another module stops the writes for which this is true. */
  vetoes: (update: Update) => boolean = () => false;
  /** The ids of the entries that this tab has heard to be applied. */
  readonly finished: string[] = [];
  readonly lateAnswers: { id: string; outcome: string }[] = [];
  readonly freshness;
  readonly election;
  readonly store;
  readonly queue;
  readonly messenger;
  #active = new Set<string>();
  readonly #archived = new Map<string, Entry>();
  readonly #archivedByKey = new Map<string, Entry[]>();

  constructor(
    readonly server: MemoryServer,
    user: string,
  ) {
    this.id = server.newId();
    this.user = { id: user, isGM: user.startsWith("gm") };
    this.records = new Map(server.records);
    [this.up, this.down] = [server.newLane(), server.newLane()];
    const canServe = (id: string) => id.startsWith("gm") && this.#active.has(id);
    const freshness = (this.freshness = new Freshness());
    const election = (this.election = new Election({
      ...{ tab: this.id, userId: () => user, canServe, freshness },
      read: () => this.records.get("server"),
      write: (takeover) => server.write(this, { server: takeover }),
    }));
    const store = (this.store = new TableStore({
      read: () => v.parse(Saved, this.records.get("table")),
      write: (table) => this.#write({ table }),
      archived: () => this.#archive,
      servingTab: () => election.servingTab,
    }));
    const add = (book, entries) =>
      this.#write(Object.fromEntries(entries.map((one) => [`entry ${book} ${one.id}`, one])));
    const queue = (this.queue = new Queue({
      ...{ store, election, freshness, archivist: { add, addEarlier: add }, documents: this.#documents },
      decide: (order) => this.#decide(order),
      followUp: () => undefined,
    }));
    this.messenger = new Messenger({
      ...{ store, election, freshness, newId: server.newId, user: () => this.user },
      vacancy: () => ([...this.#active].some(canServe) ? undefined : "no-gm"),
      gmsOnline: () => [...this.#active].filter(canServe),
      emit: (...args) => server.emit(this, ...args),
    });
    this.messenger.start();
    this.messenger.serveWith(queue);
  }

  /** This tab, or the one that its reloads have made of it. */
  get latest(): MemoryTab {
    return this.reloadedAs?.latest ?? this;
  }

  start() {
    this.#active = this.server.activeUsers;
    this.#shelve(this.records.keys());
    void this.store.saved;
    this.messenger.entryFinished.on(({ id }) => this.finished.push(id));
    this.messenger.requests.lateAnswer.on((answer) => this.lateAnswers.push(answer));
    this.election.changed.on(() => this.queue.chore());
    this.election.start();
    this.messenger.witness.arrive();
  }

  request = (command: object) => this.messenger.requests.request(command);

  /** Changes documents as a user would, not as the module. */
  edit = (edit: (documents: Plain) => void) => this.server.write(this, updateFor(this.records, edit), false);

  onUpdate(update: Update, time: number, writer?: string) {
    applyUpdate(this.records, update);
    const keys = Object.keys(update);
    this.#shelve(keys);
    if ("server" in update) this.election.receiveTakeover();
    else this.freshness.hear(`${keys[0]} ${time}`);
    if ("table" in update) this.store.receive();
    if (!writer || writer === this.election.servingTab.tab) return;
    for (const key of keys) if (key.startsWith("keys ")) this.queue.noteLateWrite(key.split(" ")[1]);
  }

  onPresence(user: string, isActive: boolean) {
    if (isActive) this.#active.add(user);
    else this.#active.delete(user);
    this.election.fillVacancy();
  }

  /** Indexes newly archived entries. No test here starts a second book. */
  #shelve(recordKeys: Iterable<string>) {
    for (const key of recordKeys) {
      const entry = key.startsWith("entry ") && (this.records.get(key) as Entry);
      if (!entry || this.#archived.has(entry.id)) continue;
      this.#archived.set(entry.id, entry);
      for (const touched of keysOf(entry))
        this.#archivedByKey.set(touched, [...(this.#archivedByKey.get(touched) ?? []), entry]);
    }
  }

  readonly #archive: History = {
    get: (id) => this.#archived.get(id),
    touching: (key) => this.#archivedByKey.get(key) ?? [],
    newest: () => [...this.#archived.values()].reverse(),
  };

  #decide({ command, id, user }: Submission) {
    const { saved, history } = this.store;
    const world = worldOf(documentsOf(this.records));
    const context = { ...this.server.game.context(), table: saved.table, history, world };
    const chance = { pick: () => 0, die: (faces: number) => Math.min(faces, 14) };
    return decide({ ...context, user: { id: user.id, gm: user.isGM } }, command, { id, time: Date.now() }, chance);
  }

  async #write(update: Update) {
    if (Object.keys(update).length && !this.vetoes(update)) await this.server.write(this, update);
  }

  #isGone({ write: { type, doc } }: Task) {
    if (type === "lock" || type === "initiative") return !this.records.get("encounter");
    return !!doc && !this.records.has(`message ${doc}`) && !this.records.has(`actor ${doc} id`);
  }

  async #apply(task: Task, forward: boolean) {
    if (this.#isGone(task)) return "gone";
    if (isPost(task.write)) await this.#write({ [postRecord(task)]: forward || null });
    else {
      const write = forward ? task.write : invert([task.write])[0];
      const changes = () =>
        updateFor(this.records, (documents) => applyWrite(documents, write, task.entry.id), write.doc);
      // Statuses are documents of their own, so they are changed in a write before the one with the key.
      if (write.type === "life") await this.#write(changes());
      const others = (this.records.get(keysRecord(task)) ?? []).filter((key) => key !== task.key);
      const keys = forward ? [...others, task.key].slice(-20) : others;
      await this.#write({ ...(write.type !== "life" && changes()), [keysRecord(task)]: keys });
    }
    return this.#documents.isDone(task) === forward ? undefined : "vetoed";
  }

  readonly #documents: Documents = {
    isDone: (task) =>
      isPost(task.write)
        ? this.records.has(postRecord(task))
        : !!this.records.get(keysRecord(task))?.includes(task.key),
    writesTo: ({ write }, uuid) => !isPost(write) && write.doc === uuid.replace("ChatMessage.", ""),
    apply: (task) => this.#apply(task, true),
    takeBack: (task) => this.#apply(task, false),
    beginEarly: ({ write, entry }) =>
      this.#write(updateFor(this.records, (documents) => applyWrite(documents, write, entry.id), write.doc)),
  };
}
