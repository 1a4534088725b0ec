import { LRUCache } from "lru-cache";
import type { User } from "./types.ts";

/** How long another node may go on accepting a revoked token or sign-in. The node that revokes it stops at once. */
const TTL_MS = 5000;

export type IdentityCache = {
  get(credential: string, find: () => Promise<User | undefined>): Promise<User | undefined>;
  clear(): void;
};

/** Keeps the promise, so that callers who arrive together share one query and `clear` also drops one in flight. */
export function identityCache(): IdentityCache {
  const cache = new LRUCache<string, Promise<User | undefined>>({ max: 2000, ttl: TTL_MS });
  return {
    get(credential, find) {
      const known = cache.get(credential);
      if (known) return known;
      const finding = find();
      cache.set(credential, finding);
      finding.catch(() => cache.delete(credential));
      return finding;
    },
    clear: () => cache.clear(),
  };
}
