import { resolve } from "node:path";

/** Where the real chat messages are. They are not ours to publish, so tests that need them are skipped without them. */
export const SAMPLES_DIR = process.env.SAMPLES_DIR ?? resolve("../shared/messages");
