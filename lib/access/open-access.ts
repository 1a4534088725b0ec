import type { Logger } from "pino";
import { rethrowAsStoreError } from "../store/errors.ts";
import type { PrismaStore } from "../store/open-store.ts";
import { apiTokens } from "./api-tokens.ts";
import { requestError } from "./errors.ts";
import { identityCache } from "./identity-cache.ts";
import { invitations } from "./invitations.ts";
import { members } from "./members.ts";
import { cookiePrefix, OWNER, ownerCookie } from "./owner.ts";
import type { Passwords } from "./passwords.ts";
import { isSameSecret } from "./secrets.ts";
import { limitSignIn } from "./sign-in-limit.ts";
import type { Access, Site } from "./types.ts";

const MIN_PUBLIC_TOKEN_LENGTH = 16;

/** All state is in the database or derives from the owner's token, so any node that has both can check any caller. */
export function openAccess(options: { store: PrismaStore; ownerToken: string; site: Site; log: Logger }): Access {
  const { store, ownerToken, site, log } = options;
  if (site.isPublic && ownerToken.length < MIN_PUBLIC_TOKEN_LENGTH) {
    throw new Error(`With a public URL, MUSTER_TOKEN must have at least ${MIN_PUBLIC_TOKEN_LENGTH} characters.`);
  }
  const prisma = store.prisma.$extends({
    query: { $allOperations: ({ args, query }) => query(args).catch(rethrowAsStoreError) },
  }) as unknown as PrismaStore["prisma"];
  const cache = identityCache();
  const cookie = ownerCookie(ownerToken, site);
  const memberCookie = new RegExp(`(?<=^|;\\s?)(__Secure-)?${cookiePrefix(ownerToken)}\\.session_token=[^;]+`);
  const { userOfToken, ...tokens } = apiTokens(prisma, cache);

  // A workspace with one person never loads better-auth.
  let loading: Promise<Passwords> | undefined;
  const passwords = (): Promise<Passwords> => {
    loading ??= import("./passwords.ts").then(({ openPasswords }) => openPasswords({ store, ownerToken, site, log }));
    return loading;
  };
  const invited = invitations({ prisma, site, cache, passwords });

  return {
    site,
    ownerToken,
    ...tokens,
    ...invited,
    ...members(prisma, store.conversations, cache),
    async identify(headers) {
      // Other schemes belong to a proxy in front, such as one that asks for a password of its own.
      const bearer = /^Bearer\s+(.*)$/i.exec(headers.get("authorization") ?? "")?.[1];
      if (bearer !== undefined) return isSameSecret(bearer, ownerToken) ? OWNER : userOfToken(bearer);
      const cookies = headers.get("cookie") ?? "";
      if (cookie.isIn(cookies)) return OWNER;
      const session = memberCookie.exec(cookies)?.[0];
      return session ? cache.get(`cookie ${session}`, async () => (await passwords()).userOf(session)) : undefined;
    },
    async signIn(credentials) {
      if ("token" in credentials) {
        if (isSameSecret(credentials.token, ownerToken)) return [cookie.issue()];
        throw requestError("unauthorized", "That is not this workspace's token. Use the link that the server printed.");
      }
      const cookies = await limitSignIn(prisma, credentials.email, async () => (await passwords()).signIn(credentials));
      return [...cookies, cookie.clear()];
    },
    async acceptInvitation(request) {
      const cookies = await invited.acceptInvitation(request);
      cache.clear();
      return [...cookies, cookie.clear()];
    },
    async signOut(headers) {
      const session = memberCookie.exec(headers.get("cookie") ?? "")?.[0];
      const cookies = session ? await (await passwords()).signOut(session) : [];
      cache.clear();
      return [...cookies, cookie.clear()];
    },
  };
}
