import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Site } from "../access/types.ts";

/** Nothing under /api is a page, so a download that a browser opens anyway can load and run nothing. */
const API_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox";

export function setSecurityHeaders(request: IncomingMessage, response: ServerResponse, site: Site, dev: boolean): void {
  response.setHeader(
    "content-security-policy",
    request.url?.startsWith("/api/") ? API_POLICY : pagePolicy(request, dev),
  );
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("x-frame-options", "DENY");
  response.setHeader("referrer-policy", "same-origin");
  response.setHeader("cross-origin-resource-policy", "same-origin");
  response.setHeader("permissions-policy", "camera=(), microphone=(), geolocation=()");
  if (site.url.protocol === "https:") response.setHeader("strict-transport-security", "max-age=31536000");
  // Browsers warn about this one on plain HTTP beyond loopback.
  if (site.url.protocol === "https:" || !site.isPublic) response.setHeader("cross-origin-opener-policy", "same-origin");
}

/** Next reads its scripts' nonce from the request's policy; a page reads it from `x-nonce`. */
function pagePolicy(request: IncomingMessage, dev: boolean): string {
  const nonce = randomBytes(16).toString("base64");
  const policy = [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ""}`,
    // The graph places its nodes with style attributes, which no nonce covers.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-src 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
  request.headers["content-security-policy"] = policy;
  request.headers["x-nonce"] = nonce;
  return policy;
}
