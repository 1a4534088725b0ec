import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { Agent, fetch, type Response } from "undici";
import { isAllowedHost, isPublicAddress } from "./address-rules.ts";
import { parseWebUrl } from "./web-url.ts";

const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];
const HEADERS = { "user-agent": "Mozilla/5.0 (compatible; Musterboard)" };

type Limits = { privateHosts: readonly string[]; maxBytes: number; seconds: number; signal: AbortSignal };
export type Download = { url: string; status: number; mediaType: string; charset?: string; bytes: Uint8Array };

/** The socket connects to the very addresses checked here, so a name cannot resolve differently afterwards. */
const lookUpPublic: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return callback(error, found, family);
    const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
    callback(addresses.every(isPublicAddress) ? null : privateAddress(hostname), found, family);
  });
};

const publicOnly = new Agent({ connect: { lookup: lookUpPublic } });
const anyAddress = new Agent();

/** A GET that follows redirects, checking each hop. An error status rejects. */
export async function download(first: URL, limits: Limits): Promise<Download> {
  const timeout = AbortSignal.timeout(limits.seconds * 1000);
  const signal = AbortSignal.any([limits.signal, timeout]);
  let url = first;
  try {
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const response = await fetch(url, {
        dispatcher: agentFor(url, limits),
        redirect: "manual",
        headers: HEADERS,
        signal,
      });
      const location = REDIRECTS.includes(response.status) ? response.headers.get("location") : null;
      if (location === null) return await receive(url, response, limits.maxBytes);
      await response.body?.cancel();
      const next = parseWebUrl(URL.parse(location, url.href)?.href ?? "");
      if (!next) throw refusal(`invalid_url: ${url.host} redirects to something that is not an http or https URL.`);
      url = next;
    }
    throw refusal(`too_many_redirects: ${first.host} redirects more than ${MAX_REDIRECTS} times.`);
  } catch (error) {
    limits.signal.throwIfAborted();
    if (timeout.aborted) throw new Error(`timed_out: ${url.host} took more than ${limits.seconds} s.`);
    const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    throw new Error(
      code === "refused" ? message : `request_failed: ${url.host} could not be read (${message || code}).`,
    );
  }
}

function agentFor(url: URL, { privateHosts }: Limits): Agent {
  if (url.username || url.password) throw refusal("invalid_url: a URL must not hold a user name or password.");
  if (isAllowedHost(url, privateHosts)) return anyAddress;
  // A literal address is never looked up, so it is checked here.
  const host = url.hostname.replace(/^\[|\]$/g, "");
  if (isIP(host) && !isPublicAddress(host)) throw privateAddress(url.host);
  return publicOnly;
}

async function receive(url: URL, response: Response, maxBytes: number): Promise<Download> {
  const { status, statusText, headers, body } = response;
  const contentType = headers.get("content-type")?.toLowerCase() ?? "";
  const mediaType = contentType.split(";")[0]?.trim() ?? "";
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Counted after decompression. Leaving the loop closes the connection.
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw refusal(`too_large: the reply of ${url.host} is over ${maxBytes / 1024 ** 2} MB.`);
    chunks.push(chunk);
    if (!response.ok) break;
  }
  const bytes = Buffer.concat(chunks);
  if (!response.ok) {
    const detail = /json|plain/.test(mediaType) ? bytes.toString("utf8", 0, 300) : "";
    throw refusal(`http_error: ${url.host} answered ${`${status} ${statusText}`.trim()}. ${detail}`.trim());
  }
  return { url: url.href, status, mediaType, charset: /charset="?([\w-]+)/.exec(contentType)?.[1], bytes };
}

function privateAddress(host: string): Error {
  return refusal(`private_address: ${host} is not a public address. The owner can allow it in the tool settings.`);
}

function refusal(message: string): Error {
  return Object.assign(new Error(message), { code: "refused" });
}
