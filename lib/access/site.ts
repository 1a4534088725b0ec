import { isIP } from "node:net";
import { requestError } from "./errors.ts";
import type { Site } from "./types.ts";

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[::1\]|::1)$/i.test(hostname);
}

/** Refuses a Host that another site's DNS could point here, and a request that another site's page made. */
export function checkSite(site: Site, headers: { host?: string | null; origin?: string | null }): void {
  const host = URL.parse(`${site.url.protocol}//${headers.host ?? ""}`);
  if (!host || host.username || !isOurHost(site, host)) {
    throw requestError(
      "forbidden",
      `This server does not answer to the Host ${quote(headers.host)}. Open ${site.url.origin}, or set --public-url.`,
    );
  }
  if (typeof headers.origin !== "string") return;
  const origin = URL.parse(headers.origin);
  if (!origin || !isOurOrigin(site, host, origin)) {
    throw requestError("forbidden", `Requests from the Origin ${quote(headers.origin)} are refused.`);
  }
}

/** A load balancer's probe names a node by its address, which no DNS can rebind. */
function isOurHost(site: Site, { hostname }: URL): boolean {
  if (isLoopback(hostname)) return true;
  return site.isPublic && (hostname === site.url.hostname || isIP(hostname.replace(/^\[|\]$/g, "")) > 0);
}

/** Another port of this machine is another program. A tunnel's port is fine, because it is in the Host too. */
function isOurOrigin(site: Site, host: URL, origin: URL): boolean {
  if (origin.origin === site.url.origin) return true;
  return isLoopback(origin.hostname) && isLoopback(host.hostname) && origin.port === host.port;
}

function quote(header: string | null | undefined): string {
  return JSON.stringify(header?.slice(0, 100) ?? "");
}
