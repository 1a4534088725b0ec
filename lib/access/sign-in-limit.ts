import type { PrismaClient } from "../store/generated/sqlite/client.ts";
import { requestError } from "./errors.ts";
import { hashOf } from "./secrets.ts";

const WINDOW_MINUTES = 5;
const TRIES_FOR_ONE_EMAIL = 10;
/** Hashing a password is slow on purpose, so strangers who vary the email must not get unlimited hashes either. */
const TRIES_IN_ALL = 300;

/**
 * Counts by email and never by address, which a header could forge. A try is counted before it is made, so that tries
 * sent together cannot slip under the limit.
 */
export async function limitSignIn<Result>(
  { rateLimit }: PrismaClient,
  email: string,
  signIn: () => Promise<Result>,
): Promise<Result> {
  const now = Date.now();
  async function count(key: string, limit: number): Promise<void> {
    const create = { id: key, key, count: 1, lastRequest: now };
    const tries = await rateLimit.upsert({ where: { key }, create, update: { count: { increment: 1 } } });
    if (tries.count <= limit) return;
    const minutes = Math.ceil(WINDOW_MINUTES - (now - Number(tries.lastRequest)) / 60_000);
    throw requestError("rate_limited", `Too many sign-in attempts. Try again in ${minutes} min.`);
  }

  const key = hashOf(email);
  await rateLimit.deleteMany({ where: { lastRequest: { lt: now - WINDOW_MINUTES * 60_000 } } });
  await count("all", TRIES_IN_ALL);
  await count(key, TRIES_FOR_ONE_EMAIL);
  const result = await signIn();
  await rateLimit.deleteMany({ where: { key } });
  return result;
}
