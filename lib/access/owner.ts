import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { derive, isSameSecret, newSecret } from "./secrets.ts";
import type { Site, User } from "./types.ts";

export const OWNER: User = { id: "owner", name: "Owner", role: "owner" };
export const SIGN_IN_SECONDS: number = 30 * 24 * 60 * 60;

/** Nothing until a server has run in this workspace, unless MUSTER_TOKEN is set. */
export async function findOwnerToken(dataDir: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  if (env.MUSTER_TOKEN?.trim()) return env.MUSTER_TOKEN.trim();
  try {
    return (await readFile(join(dataDir, "token"), "utf8")).trim() || undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
}

export async function createOwnerToken(dataDir: string): Promise<string> {
  const token = newSecret();
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await writeFileAtomic(join(dataDir, "token"), `${token}\n`, { mode: 0o600 });
  return token;
}

/** Browsers share cookies among ports, so two workspaces on one machine must not use the same names. */
export function cookiePrefix(token: string): string {
  return `muster-${derive(token, "cookie name").slice(0, 6)}`;
}

export type OwnerCookie = { issue(): string; clear(): string; isIn(cookies: string): boolean };

/** The cookie holds a signed expiry, never the token. Checking it needs no database. */
export function ownerCookie(token: string, site: Site): OwnerCookie {
  const secure = site.url.protocol === "https:";
  const name = `${secure ? "__Host-" : ""}${cookiePrefix(token)}`;
  const pattern = new RegExp(`(?:^|;\\s*)${name}=(\\d+)\\.(\\w+)`);
  const signatureOf = (expiry: number | string): string => derive(token, `owner until ${expiry}`);
  const header = (value: string, seconds: number): string =>
    `${name}=${value}; Path=/; Max-Age=${seconds}; HttpOnly; SameSite=Lax${secure ? "; Secure" : ""}`;
  return {
    issue() {
      const expiry = Date.now() + SIGN_IN_SECONDS * 1000;
      return header(`${expiry}.${signatureOf(expiry)}`, SIGN_IN_SECONDS);
    },
    clear: () => header("", 0),
    isIn(cookies) {
      const [, expiry = "0", signature = ""] = pattern.exec(cookies) ?? [];
      return Number(expiry) > Date.now() && isSameSecret(signature, signatureOf(expiry));
    },
  };
}
