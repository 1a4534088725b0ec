import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import type { Logger } from "pino";
import type { PrismaStore } from "../store/open-store.ts";
import { MIN_PASSWORD_LENGTH } from "./account-schema.ts";
import { requestError } from "./errors.ts";
import { cookiePrefix, SIGN_IN_SECONDS } from "./owner.ts";
import { derive } from "./secrets.ts";
import type { Cookies, Site, User } from "./types.ts";

type Credentials = { email: string; password: string };

/** Members' passwords and sign-ins. `cookie` is the session cookie as `name=value`. */
export type Passwords = {
  signUp(account: Credentials & { name: string }): Promise<Cookies>;
  signIn(credentials: Credentials): Promise<Cookies>;
  signOut(cookie: string): Promise<Cookies>;
  setPassword(userId: string, password: string): Promise<void>;
  userOf(cookie: string): Promise<User | undefined>;
};

/** better-auth's own HTTP handler is never mounted, so the only way to sign up is through an invitation. */
export function openPasswords(options: { store: PrismaStore; ownerToken: string; site: Site; log: Logger }): Passwords {
  const { store, ownerToken, site, log } = options;
  const auth = betterAuth({
    baseURL: site.url.origin,
    secret: derive(ownerToken, "member sessions"),
    database: prismaAdapter(store.prisma, { provider: store.dialect }),
    emailAndPassword: { enabled: true, minPasswordLength: MIN_PASSWORD_LENGTH },
    session: { modelName: "authSession", expiresIn: SIGN_IN_SECONDS, disableSessionRefresh: true },
    advanced: { cookiePrefix: cookiePrefix(ownerToken), useSecureCookies: site.url.protocol === "https:" },
    telemetry: { enabled: false },
    logger: { log: (_level, message) => log.debug(message) },
  });
  return {
    async signUp(body) {
      return (await auth.api.signUpEmail({ body, returnHeaders: true })).headers.getSetCookie();
    },
    async signIn(body) {
      const { headers } = await auth.api.signInEmail({ body, returnHeaders: true }).catch((error) => {
        throw error.statusCode < 500 ? requestError("unauthorized", "The email or the password is wrong.") : error;
      });
      return headers.getSetCookie();
    },
    async signOut(cookie) {
      return (await auth.api.signOut({ headers: new Headers({ cookie }), returnHeaders: true })).headers.getSetCookie();
    },
    async setPassword(userId, password) {
      const context = await auth.$context;
      await context.internalAdapter.updatePassword(userId, await context.password.hash(password));
    },
    async userOf(cookie) {
      const user = (await auth.api.getSession({ headers: new Headers({ cookie }) }))?.user;
      return user && { id: user.id, name: user.name, email: user.email, role: "member" };
    },
  };
}
