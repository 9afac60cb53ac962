import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { Server } from "socket.io";
import { duplicate } from "../shared/objects";
import { BUILDS, type Generation, PREFIX } from "../shared/protocol";
import type { WorldData } from "../shared/store";
import { bundleClient } from "./bundle";
import { serve } from "./http";
import { Hub } from "./hub";
import { loadModule, type ModulePackage } from "./modules";
import { type Drop, Network, type Peer } from "./network";
import { type SeedOptions, seedWorld } from "./seed";
import { loadSystem, REPO_DIR } from "./systems";
import { World } from "./world";

export interface TableOptions extends SeedOptions {
  /** Default: any free port. */
  port?: number;
  system?: string;
  generation?: Generation;
  /** Has the system report this version. Default: the one that its `system.json` gives for the generation. */
  systemVersion?: string;
  /** Folders that hold a `module.json`. Default: `defaultModule()`. */
  modules?: string[];
  /** Keeps the world in this file. */
  worldFile?: string;
  /** Edits the seeded world before anyone joins. */
  seed?: (world: WorldData) => void;
}

export interface RunningTable {
  url: string;
  system: string;
  generation: Generation;
  network: Network;
  /** A copy of the server's world, by document name. */
  world(): WorldData;
  peers(): Peer[];
  disconnect(filter: Partial<Peer>): void;
  /** Loses every packet to and from these tabs until `reconnect`. */
  drop(filter: Partial<Peer>, drop?: Drop): void;
  reconnect(filter: Partial<Peer>): void;
  close(): Promise<void>;
}

export const defaultModule = (): string => process.env.MODULE_DIR ?? join(REPO_DIR, "dist");

export async function startTable(options: TableOptions = {}): Promise<RunningTable> {
  const { port = 0, system: systemId = "generic", generation = 13 } = options;
  const system = await loadSystem(systemId, generation);
  system.manifest.version = options.systemVersion ?? system.manifest.version;
  const modules: ModulePackage[] = [];
  for (const dir of options.modules ?? [defaultModule()]) modules.push(await loadModule(dir, generation, systemId));

  const coreVersion = [generation, BUILDS[generation]].join(".");
  const versions = { coreVersion, systemId, systemVersion: system.manifest.version };
  const seed = seedWorld(system.seedActor, versions, options);
  options.seed?.(seed);
  const world = new World(seed, versions, options.worldFile);
  const network = new Network();
  const indexes = Object.fromEntries(
    modules
      .flatMap(({ packs }) => [...packs])
      .map(([id, sources]) => [id, sources.map(({ _id, name, type, img }) => ({ _id, name, type, img }))]),
  );
  const manifests = modules.map(({ manifest }) => manifest);
  const hub = new Hub(world, network, { generation, system: system.manifest, modules: manifests, indexes });

  const http = createServer(serve(await bundleClient(system.dir), system, modules));
  const io = new Server(http, {
    path: `${PREFIX}socket.io`,
    transports: ["websocket"],
    serveClient: false,
    maxHttpBufferSize: 1e8,
    // A test may jump a page's clock ahead, which must not look like missed pings.
    pingTimeout: 3_600_000,
    // Any web page may open a WebSocket to loopback, and a client here can run scripts as the GM.
    allowRequest: ({ headers }, decide) => {
      decide(null, /^http:\/\/(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.origin ?? "http://localhost"));
    },
  });
  io.on("connection", hub.accept.bind(hub));
  await once(http.listen(port, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${String((http.address() as AddressInfo).port)}${PREFIX}`,
    system: systemId,
    generation,
    network,
    world: () => duplicate(world.store.toJSON()),
    peers: () => hub.peers,
    disconnect: hub.disconnect.bind(hub),
    drop: hub.drop.bind(hub),
    reconnect: hub.reconnect.bind(hub),
    async close() {
      const closed = io.close();
      http.closeAllConnections();
      await closed;
      world.save();
    },
  };
}
