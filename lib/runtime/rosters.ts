import { readWorker } from "../definitions/read-worker.ts";
import type { Definitions, WorkerDefinition } from "../definitions/types.ts";
import type { PrivateWorkers } from "../store/types.ts";
import type { Environment } from "./environment.ts";

type Roster = ReadonlyMap<string, WorkerDefinition>;
type Own = { sources: string; workers: WorkerDefinition[]; merged?: { with: Definitions; roster: Roster } };

/** Each user's roster: the workers on disk and their own. Turns read it without waiting, so commands refresh it. */
export class Rosters {
  readonly #environment: Environment;
  readonly #stored: PrivateWorkers;
  readonly #own = new Map<string, Own>();

  constructor(environment: Environment, stored: PrivateWorkers) {
    this.#environment = environment;
    this.#stored = stored;
  }

  current(ownerId: string): Roster {
    const definitions = this.#environment.definitions.current();
    const own = this.#own.get(ownerId);
    if (!own) return definitions.workers;
    if (own.merged?.with !== definitions) {
      const hired = own.workers.filter(({ id }) => !definitions.workers.has(id));
      const roster = new Map([...definitions.workers, ...hired.map((worker) => [worker.id, worker] as const)]);
      own.merged = { with: definitions, roster };
    }
    return own.merged.roster;
  }

  async refresh(ownerId: string): Promise<Roster> {
    const rows = await this.#stored.list(ownerId);
    const sources = JSON.stringify(rows);
    if (rows.length === 0) this.#own.delete(ownerId);
    else if (this.#own.get(ownerId)?.sources !== sources) {
      const workers = rows.flatMap((row) => readWorker(row, this.#environment.known).definition ?? []);
      this.#own.set(ownerId, { sources, workers });
    }
    return this.current(ownerId);
  }
}
