import { wholeNumber } from "../board/caps.ts";
import { readWorker } from "../definitions/read-worker.ts";
import type { ActionResult } from "../journal/action-schema.ts";
import type { Snapshot } from "../journal/snapshot.ts";
import { type MusterConfig, parseConfig } from "../runtime/config.ts";
import type { Environment } from "../runtime/environment.ts";
import { createRuntime } from "../runtime/runtime.ts";
import { isSettled, snapshotWhen } from "../runtime/settled.ts";
import { createMemoryStore } from "../store/memory-store.ts";
import { libraryEnvironment } from "./library-environment.ts";
import { definitionOf, readSkills, type SkillText } from "./sources.ts";

export type InstallationOptions = {
  /** Each worker's id, and the text of its WORKER.md. */
  standardWorkers: { id: string; source: string }[];
  workerFlows?: MusterConfig["flows"];
  initialSkills?: SkillText[];
  catalog?: MusterConfig["tools"];
  agentRegistry?: MusterConfig["agents"];
  /** Names that a worker's `model` can use. `default` is for those that name none. */
  models?: MusterConfig["models"];
  limits?: MusterConfig["limits"];
};

export type WorkerInstallation = { readonly environment: Environment };

type WorkerSession = {
  id: string;
  /** Sends a message, and gives the snapshot once nothing more happens by itself. */
  run(message: string): Promise<Snapshot>;
  /** Any action of the HTTP API. */
  act(name: string, input?: unknown): Promise<ActionResult>;
  snapshot(): Promise<Snapshot>;
  settled(signal?: AbortSignal): Promise<Snapshot>;
};

export type Workforce = {
  /** Starts a chat with a worker. */
  open(worker: string): Promise<WorkerSession>;
  /** A session that exists, such as a task's. */
  session(id: string): WorkerSession;
  /** Aborts whatever is under way. */
  close(): Promise<void>;
};

/** Reads the workers and wires their flows. Throws on a broken one. */
export function createWorkerInstallation(options: InstallationOptions): WorkerInstallation {
  const { catalog: tools, agentRegistry: agents, workerFlows: flows, models, limits } = options;
  const environment = libraryEnvironment(parseConfig({ tools, agents, flows, models, limits }), (known) => {
    const skills = readSkills(options.initialSkills, known);
    const workers = new Map(options.standardWorkers.map((text) => [text.id, definitionOf(readWorker(text, known))]));
    return { workers, skillsOf: () => skills, reports: [] };
  });
  return { environment };
}

/** Puts an installation to work in this process, with its conversations in memory. */
export function hireWorkforce(
  { environment }: WorkerInstallation,
  options: { taskChainLimit?: number } = {},
): Workforce {
  const { taskChainLimit = environment.taskChainLimit } = options;
  const workspace = { ...environment, taskChainLimit: wholeNumber("taskChainLimit", taskChainLimit) };
  const log = {
    debug: () => {},
    warn: () => {},
    error: (fields: object, message: string) => console.error(message, fields),
  };
  const runtime = createRuntime({ workspace, store: createMemoryStore(), log });
  const ownerId = "owner";

  function session(id: string): WorkerSession {
    const caller = { ownerId, sessionId: id };
    const act: WorkerSession["act"] = (name, input) => runtime.act({ ...caller, name, input });
    const settled: WorkerSession["settled"] = (signal) => snapshotWhen(runtime, caller, isSettled, signal);
    return {
      id,
      act,
      settled,
      snapshot: () => runtime.snapshot(caller),
      async run(message) {
        const result = await act("run", { message });
        if (!result.ok) throw new Error(result.error);
        return settled();
      },
    };
  }

  return {
    session,
    close: runtime.close,
    open: async (worker) => session((await runtime.createSession({ ownerId, worker })).id),
  };
}
