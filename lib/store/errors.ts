import type { StoreErrorCode, StoreOpenErrorCode } from "./types.ts";

export type StoreError = Error & { code: StoreErrorCode | StoreOpenErrorCode };

export function storeError(code: StoreError["code"], message: string, cause?: unknown): StoreError {
  return Object.assign(new Error(message, { cause }), { code });
}

export function fenced(conversationId: string): StoreError {
  return storeError("store_fenced", `Conversation ${conversationId} was deleted, or another server has taken it over.`);
}

type Failure = {
  code?: unknown;
  message?: string;
  originalCode?: string;
  originalMessage?: string;
  cause?: Failure;
  meta?: { driverAdapterError?: Failure };
};

/** The driver's own code and message, from under the layers that Prisma wraps them in. */
export function driverFailure(error: unknown): { code: string; message: string } {
  const outer = error as Failure;
  const inner = (outer.meta?.driverAdapterError ?? outer).cause;
  const code = String(inner?.originalCode ?? outer.code ?? "");
  return { code, message: inner?.originalMessage ?? (outer.message?.trim().split("\n").at(-1) || code) };
}

const FULL = new Set(["SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "ENOSPC", "EDQUOT", "53100"]);
const MISSING_PARENT = new Set(["SQLITE_CONSTRAINT_FOREIGNKEY", "23503"]);

function explain(code: string, message: string): string {
  if (code.startsWith("SQLITE_CORRUPT")) return `The database file is damaged (${message}). Restore it from a backup.`;
  if (/^(EACCES|EPERM|EROFS|EEXIST|ENOTDIR|SQLITE_CANTOPEN|SQLITE_READONLY)/.test(code)) {
    return `A file or folder cannot be written (${message}). Check its path and permissions.`;
  }
  return `The database is unavailable (${message}). Check it and try again.`;
}

/** What the store rejects with for any failure of the database. */
export function toStoreError(error: unknown): StoreError {
  const { code, message } = driverFailure(error);
  if (code.startsWith("store_")) return error as StoreError;
  if (FULL.has(code)) {
    return storeError(
      "store_full",
      "The database's disk is full, so nothing was saved. Free some space and try again.",
      error,
    );
  }
  if (MISSING_PARENT.has(code)) return storeError("store_fenced", "The conversation was deleted.", error);
  return storeError("store_unavailable", explain(code, message), error);
}

export function rethrowAsStoreError(error: unknown): never {
  throw toStoreError(error);
}
