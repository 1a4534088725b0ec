import { OWNER } from "../../access/owner.ts";
import { codeOf } from "../../runtime/errors.ts";
import type { Caller } from "../../runtime/types.ts";
import { openApp } from "../../server/open-app.ts";
import type { Client } from "./client.ts";

/** Never calls `recover`: other conversations' unfinished work is left to the next server. */
export async function localClient(dir: string, env: NodeJS.ProcessEnv): Promise<Client> {
  const { runtime, close } = await openApp({ dir, env }).catch((error: unknown) => {
    if (codeOf(error) !== "store_in_use") throw error;
    throw new Error(
      "Another Musterboard process is using this workspace's database, and no server answers for it. " +
        "To run several jobs at once, start `muster serve` first.",
    );
  });
  const caller = (sessionId: string): Caller => ({ ownerId: OWNER.id, sessionId });
  return {
    createSession: async (worker) => (await runtime.createSession({ ownerId: OWNER.id, worker })).id,
    attach: async (id, path, bytes) => (await runtime.attach(caller(id), path, bytes)).path,
    act: (id, name, input) => runtime.act({ ...caller(id), name, input }),
    snapshot: (id) => runtime.snapshot(caller(id)),
    async *follow(id, signal) {
      // The engine's own timers do not keep a process alive, as a server's socket would.
      const awake = setInterval(() => {}, 60_000);
      try {
        yield* await runtime.follow(caller(id), 0, signal);
      } finally {
        clearInterval(awake);
      }
    },
    download: async (id, path) => (await runtime.file(caller(id), path)).bytes,
    close: () => close(),
  };
}
