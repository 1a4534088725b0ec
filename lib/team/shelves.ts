import { createHash } from "node:crypto";
import { requestError } from "../access/errors.ts";
import type { User } from "../access/types.ts";
import type { Address } from "../definitions/address-schema.ts";
import { deleteDefinitionFile, readDefinitionFile, saveDefinitionFile } from "../definitions/definition-files.ts";
import { problemOf } from "../definitions/refusal.ts";
import type { Runtime } from "../runtime/types.ts";
import type { Store } from "../store/types.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { MAX_PRIVATE_BYTES, MAX_PRIVATE_WORKERS, type Target } from "./draft-schema.ts";

export type Services = { workspace: Workspace; store: Pick<Store, "privateWorkers">; runtime: Pick<Runtime, "roster"> };
type Stored = { source: string; version: string; path?: string };

/** Where one file is kept. The caller of a change has just read `version`, and holds the turn to write. */
type Shelf = {
  read(): Promise<Stored | undefined>;
  write(source: string, version: string | undefined): Promise<void>;
  remove(version: string): Promise<void>;
};

export function shelfOf(services: Services, user: User, target: Target): Shelf {
  return target.kind === "private" ? privateShelf(services, user, target.id) : diskShelf(services, target);
}

function diskShelf({ workspace }: Services, address: Address): Shelf {
  async function change(write: () => void): Promise<void> {
    explained(write);
    workspace.definitions.reload();
  }
  return {
    read: async () => explained(() => readDefinitionFile(workspace.dir, address)),
    write: (source, version) => change(() => saveDefinitionFile(workspace.dir, address, source, version)),
    remove: (version) => change(() => deleteDefinitionFile(workspace.dir, address, version)),
  };
}

function privateShelf({ store: { privateWorkers }, runtime }: Services, user: User, id: string): Shelf {
  return {
    async read() {
      const source = (await privateWorkers.list(user.id)).find((row) => row.id === id)?.source;
      return source === undefined ? source : { source, version: createHash("sha256").update(source).digest("hex") };
    },
    async write(source, version) {
      if (Buffer.byteLength(source) > MAX_PRIVATE_BYTES) {
        throw requestError("too_large", `A private worker can be ${MAX_PRIVATE_BYTES / 1024} KB. Shorten it.`);
      }
      if (!version && (await privateWorkers.list(user.id)).length >= MAX_PRIVATE_WORKERS) {
        throw requestError("bad_request", `You can have ${MAX_PRIVATE_WORKERS} private workers. Fire one first.`);
      }
      await privateWorkers.save(user.id, id, source);
      await runtime.roster(user.id);
    },
    async remove() {
      await privateWorkers.delete(user.id, id);
      await runtime.roster(user.id);
    },
  };
}

/** Turns a refusal or a failure of the file system into an error that the caller may be told. */
export function explained<Result>(run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    const { message, fix } = problemOf(error);
    throw requestError("bad_request", `${message} ${fix}`);
  }
}
