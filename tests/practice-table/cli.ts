import { parseArgs } from "node:util";
import { startTable, type TableOptions } from "./server/index";
import { systemIds } from "./server/systems";
import { messageOf } from "./shared/objects";

const DEFAULT_PORT = 30013;

const usage = () =>
  `Usage: npm start -- [--port N] [--system ${systemIds().join("|")}] [--foundry 13|14] [--world FILE] [--module DIR]...`;

function readFlags(): TableOptions | undefined {
  const { values } = parseArgs({
    options: {
      port: { type: "string" },
      system: { type: "string", default: "pf2e" },
      foundry: { type: "string", default: "13" },
      world: { type: "string" },
      module: { type: "string", multiple: true },
      help: { type: "boolean", short: "h" },
    },
  });
  const { port, system, foundry, world, module, help } = values;
  if (help) return undefined;
  if (port !== undefined && (!/^\d+$/.test(port) || Number(port) > 65535)) {
    throw new Error(`--port takes a number from 0 to 65535, not "${port}".`);
  }
  if (foundry !== "13" && foundry !== "14") throw new Error(`--foundry takes 13 or 14, not "${foundry}".`);
  if (world === "") throw new Error("--world takes a file name.");
  const generation = foundry === "13" ? 13 : 14;
  return { port: port === undefined ? undefined : Number(port), system, generation, worldFile: world, modules: module };
}

async function listen(options: TableOptions) {
  try {
    return await startTable({ ...options, port: options.port ?? DEFAULT_PORT });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    if (options.port === undefined) return startTable(options);
    throw new Error(`Port ${String(options.port)} is in use. Choose another with --port.`, { cause: error });
  }
}

try {
  const options = readFlags();
  if (options) {
    const table = await listen(options);
    console.log(`Practice table (${table.system}, Foundry ${String(table.generation)} API): ${table.url}`);
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.once(signal, () => void table.close().then(() => process.exit(0)));
    }
  } else console.log(usage());
} catch (error) {
  console.error(`${messageOf(error)}\n${usage()}`);
  process.exitCode = 1;
}
