import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { frontDoor } from "../../lib/server/front-door.ts";

const app = { access: { site: { url: new URL("http://127.0.0.1"), isPublic: false } }, log: { debug() {} } };

/** A connection whose POST was refused before its body arrived, and whose reader then stalls, as Next's can. */
async function refusedPost() {
  async function refuse(request, response) {
    request.on("data", () => request.pause());
    response.writeHead(401, { "content-length": 0 }).end();
  }
  const server = createServer(frontDoor(app, refuse, false)).listen(0, "127.0.0.1");
  await once(server, "listening");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => {
    vi.useRealTimers();
    server.close().closeAllConnections();
  });
  const client = connect(server.address().port, "127.0.0.1");
  client.write("POST /api/sessions HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 2\r\n\r\n");
  const [[request], [answer]] = await Promise.all([once(server, "request"), once(client, "data")]);
  expect(String(answer)).toMatch(/^HTTP\/1.1 401/);
  return { server, client, socket: request.socket };
}

test("a connection whose refused body has arrived stays open for the next request", async () => {
  const { server, client, socket } = await refusedPost();
  client.write("{}GET /api/me HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n");
  await Promise.all([once(server, "request"), once(client, "data")]);
  vi.runAllTimers();
  expect(socket.destroyed).toBe(false);
});

test("a connection whose refused body never arrives is closed", async () => {
  const { socket } = await refusedPost();
  vi.runAllTimers();
  expect(socket.destroyed).toBe(true);
});
