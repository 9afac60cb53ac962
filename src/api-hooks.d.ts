import type { Api, LedgerLine } from "./api-types";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    /** The hooks that this module fires for macros and other modules. */
    interface HookConfig {
      /** Just before the system's adapter is chosen: the time for `registerAdapter`. */
      "fate-shards.init": (api: Api) => void;
      /** On the asker's client. Returning false stops the use. */
      "fate-shards.preUse": (...use: Parameters<Api["use"]>) => boolean | undefined;
      "fate-shards.used": (line: LedgerLine) => void;
      "fate-shards.undone": (line: LedgerLine) => void;
      "fate-shards.sessionStarted": (line: LedgerLine) => void;
      "fate-shards.sessionEnded": (line: LedgerLine) => void;
    }
  }
}
