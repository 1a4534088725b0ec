import type { IncomingMessage, ServerResponse } from "node:http";
import { failureOf, requestError } from "../access/errors.ts";
import { checkSite } from "../access/site.ts";
import type { App } from "./app.ts";
import type { NextHandler } from "./open-next.ts";
import { checkBodySize, MAX_JSON_BYTES } from "./request.ts";
import { setSecurityHeaders } from "./security-headers.ts";

const LINGER_MS = 5000;

/** What every request passes before Next sees it, static files and unknown paths included. */
export function frontDoor(app: App, next: NextHandler, dev: boolean): NextHandler {
  const { site } = app.access;
  return async (request, response) => {
    const started = performance.now();
    const path = request.url?.split("?", 1)[0] ?? "";
    response.once("finish", () => {
      discardUnread(request);
      const ms = Math.round(performance.now() - started);
      const safePath = path.replace(/^\/invite\/.*/, "/invite/…");
      app.log.debug({ method: request.method, path: safePath, status: response.statusCode, ms }, "Request");
    });
    try {
      setSecurityHeaders(request, response, site, dev);
      const { host, origin } = request.headers;
      checkSite(site, { host, origin });
      checkPath(path);
      // Routes check their own bodies. Next stops a server action's at the same size, but without naming the cause.
      if (!path.startsWith("/api/")) checkBodySize(MAX_JSON_BYTES, Number(request.headers["content-length"]));
      const token = path === "/" ? new URLSearchParams(request.url?.slice(1)).get("token") : null;
      if (token !== null) return await exchangeLink(app, token, response);
      // Next compares an action's Origin with this header, which a proxy may omit and a client may forge.
      request.headers["x-forwarded-host"] = origin ? new URL(origin).host : host;
      delete request.headers["x-forwarded-proto"];
      await next(request, response);
    } catch (error) {
      const { status, body } = failureOf(error, app.log);
      if (response.headersSent) response.destroy();
      else response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    }
  };
}

function checkPath(path: string): void {
  try {
    decodeURIComponent(path);
  } catch {
    throw requestError("bad_request", "The path has a broken percent escape. Write a percent sign as %25.");
  }
}

/** The token leaves the address bar whether it is right or not. */
async function exchangeLink(app: App, token: string, response: ServerResponse): Promise<void> {
  const cookies = await app.access.signIn({ token }).catch(() => []);
  const location = cookies.length > 0 ? "/" : "/sign-in?error=link";
  response.writeHead(303, { location, "set-cookie": cookies, "cache-control": "no-store" }).end();
}

/** A client that is still sending may not read its refusal until it is done, so it gets a moment to finish. */
function discardUnread(request: IncomingMessage): void {
  if (request.complete) return;
  const timer = setTimeout(() => request.complete || request.socket.destroy(), LINGER_MS).unref();
  request.removeAllListeners("readable");
  request.once("end", () => clearTimeout(timer)).resume();
}
