import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { type ModelReply, sendReply } from "./model-server/reply.ts";
import { faultIn, type ModelRequest, readRequest } from "./model-server/request.ts";

export type { ModelReply, ModelRequest };
export type ModelScript = (request: ModelRequest) => ModelReply | Promise<ModelReply>;

export type ModelServer = {
  /** The base URL, ending in `/v1`: the value for `OPENAI_BASE_URL`. */
  url: string;
  requests: ModelRequest[];
  /** Calls that are neither answered in full nor hung up on. Idle keep-alive sockets do not count. */
  readonly openConnections: number;
  close(): Promise<void>;
};

export type ModelServerOptions = {
  /** Accept histories that real providers refuse: unpaired tool calls, broken arguments, empty assistant messages. */
  lenient?: boolean;
  /** `false` keeps `requests` empty, for long benchmarks. */
  record?: boolean;
  /** What `GET /models` lists. */
  models?: string[];
};

/** A Chat Completions server on loopback. A script that throws gives a 400 with its message, which is not retried. */
export async function startModelServer(script: ModelScript, options: ModelServerOptions = {}): Promise<ModelServer> {
  const { lenient = false, record = true, models = ["scripted"] } = options;
  const requests: ModelRequest[] = [];
  let received = 0;
  let open = 0;

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (incoming.url === "/v1/models") {
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ data: models.map((id) => ({ id })) }));
      return;
    }
    if (incoming.url !== "/v1/chat/completions") return sendReply(response, { error: { status: 404 } }, 0);
    const hangUp = new AbortController();
    open++;
    response.on("close", () => {
      open--;
      if (!response.writableEnded) hangUp.abort();
    });
    const bytes = Buffer.concat(await incoming.toArray());
    const request = readRequest(bytes, { index: received++, headers: incoming.headers, signal: hangUp.signal });
    if (record) requests.push(request);
    const fault = lenient ? undefined : faultIn(request.messages);
    if (fault) throw new Error(fault);
    await sendReply(response, await script(request), request.size);
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (incoming, response) => {
    answer(incoming, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else void sendReply(response, { error: { status: 400, message: String(error) } }, 0);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    get openConnections() {
      return open;
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
