import { once } from "node:events";
import { type IncomingHttpHeaders, type IncomingMessage, request } from "node:http";

export type RawResponse = { status: number; headers: IncomingHttpHeaders; text: string };

/** Unlike `fetch`, sends any Host header, and gives up the body of a stream. */
export async function rawRequest(
  url: string,
  { method = "GET", headers = {}, body }: { method?: string; headers?: Record<string, string>; body?: string } = {},
): Promise<RawResponse> {
  const sent = request(url, { method, headers, agent: false }).end(body);
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  const isStream = response.headers["content-type"]?.startsWith("text/event-stream");
  const text = isStream ? "" : Buffer.concat(await response.toArray()).toString();
  sent.destroy();
  return { status: Number(response.statusCode), headers: response.headers, text };
}
