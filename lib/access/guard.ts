import { headers } from "next/headers";
import { notFound, redirect, unstable_rethrow } from "next/navigation";
import type { z } from "zod";
import type { Refusal } from "../journal/action-schema.ts";
import { type App, getApp } from "../server/app.ts";
import { failureOf, parseInput, requestError } from "./errors.ts";
import { checkSite } from "./site.ts";
import type { User } from "./types.ts";

export type Guarded = { user: User; app: App };
type Call<Params> = { request: Request; params: Params; app: App };
/** Anything but a Response is sent as JSON. */
type Handler<Context> = (context: Context) => Promise<object> | object;
type Route<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;
type ActionHandler<Schema, Result> = (input: z.output<Schema>, context: Guarded) => Promise<Result>;
type Action<Schema, Result> = (input: z.input<Schema>) => Promise<Result | Refusal>;

/** A route that needs no sign-in. The guard walk in test/http lists each one. */
export function publicRoute<Params = object>(handler: Handler<Call<Params>>): Route<Params> {
  return async (request, { params }) => {
    const app = getApp();
    let response: Response;
    try {
      checkHeaders(app, request.headers);
      const result = await handler({ request, params: await params, app });
      response = result instanceof Response ? result : Response.json(result);
    } catch (error) {
      const { status, body } = failureOf(error, app.log);
      response = Response.json(body, { status, headers: status === 401 ? { "www-authenticate": "Bearer" } : {} });
    }
    if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
    return response;
  };
}

export function guardedRoute<Params = object>(handler: Handler<Call<Params> & Guarded>): Route<Params> {
  return publicRoute(async (call) => handler({ ...call, user: await signedIn(call.app, call.request.headers) }));
}

export function ownerRoute<Params = object>(handler: Handler<Call<Params> & Guarded>): Route<Params> {
  return guardedRoute((call) => handler(ownerOnly(call)));
}

/** A server action. It never throws but to redirect: a failure comes back as `{ ok: false, error }`. */
export function guardedAction<Schema extends z.ZodType, Result>(
  schema: Schema,
  handler: ActionHandler<Schema, Result>,
): Action<Schema, Result> {
  return action((input, context) => handler(parseInput(schema, input), context));
}

export function ownerAction<Schema extends z.ZodType, Result>(
  schema: Schema,
  handler: ActionHandler<Schema, Result>,
): Action<Schema, Result> {
  return action((input, context) => {
    ownerOnly(context);
    return handler(parseInput(schema, input), context);
  });
}

/** Every page calls this itself, because Next can render a page without its layout. A stranger goes to /sign-in. */
export async function requireUser(): Promise<Guarded> {
  const { app, user } = await visitor();
  return user ? { app, user } : redirect("/sign-in");
}

export async function requireOwner(): Promise<Guarded> {
  const context = await requireUser();
  return context.user.role === "owner" ? context : notFound();
}

/** For the pages that need no sign-in. */
export async function visitor(): Promise<{ app: App; user?: User }> {
  const sent = await headers();
  const app = getApp();
  checkHeaders(app, sent);
  return { app, user: await app.access.identify(sent) };
}

function action<Result>(
  run: (input: unknown, context: Guarded) => Promise<Result>,
): (input: unknown) => Promise<Result | Refusal> {
  return async (input) => {
    const sent = await headers();
    const app = getApp();
    try {
      checkHeaders(app, sent);
      return await run(input, { app, user: await signedIn(app, sent) });
    } catch (error) {
      unstable_rethrow(error);
      return failureOf(error, app.log).body;
    }
  };
}

function checkHeaders(app: App, sent: Headers): void {
  checkSite(app.access.site, { host: sent.get("host"), origin: sent.get("origin") });
}

async function signedIn(app: App, sent: Headers): Promise<User> {
  const user = await app.access.identify(sent);
  if (user) return user;
  throw requestError(
    "unauthorized",
    sent.has("authorization")
      ? "That token is not valid here. The owner's is MUSTER_TOKEN, or else in the workspace's .muster/token."
      : "Sign in with the link that the server printed, or send `Authorization: Bearer TOKEN`.",
  );
}

function ownerOnly<Context extends Guarded>(context: Context): Context {
  if (context.user.role !== "owner") throw requestError("forbidden", "Only the workspace's owner may do this.");
  return context;
}
