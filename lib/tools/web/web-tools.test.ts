import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { callTool, documentFixture, serve, toolContext } from "../../../test/support/tool-context.ts";
import { download } from "./download.ts";
import { createWebTools } from "./web-tools.ts";

const allowing = (...privateHosts: string[]) => createWebTools(() => ({ privateHosts, folders: [] }));
const answering = (status: number, headers: Record<string, string>, body?: string | Uint8Array) =>
  serve((_, response) => response.writeHead(status, headers).end(body));

describe("a private address is refused before any connection", () => {
  test.each(["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])("when asked for as %s", async (host) => {
    const inside = await answering(200, {});
    for (const tool of Object.values(allowing())) {
      await expect(callTool(tool, { url: `http://${host}:${inside.port}/` })).rejects.toThrow(/^private_address: /);
    }
    expect(inside.connections()).toBe(0);
  });

  test.each(["127.0.0.1", "localhost"])("when an allowed host redirects to %s", async (host) => {
    const inside = await answering(200, {});
    const allowed = await answering(302, { location: `http://${host}:${inside.port}/` });
    await expect(callTool(allowing(allowed.host).fetch, { url: allowed.url })).rejects.toThrow(/^private_address: /);
    expect(inside.connections()).toBe(0);
  });
});

test("httpGet follows a redirect, and gives the body in the server's encoding", async () => {
  const { url, host } = await serve((request, response) =>
    request.url === "/new"
      ? response.setHeader("content-type", "text/plain; charset=ISO-8859-1").end(Buffer.from("Zürich", "latin1"))
      : response.writeHead(301, { location: "new" }).end(),
  );
  const reply = await callTool(allowing(host).httpGet, { url });
  expect(reply).toEqual({ url: `${url}/new`, status: 200, contentType: "text/plain", body: "Zürich" });
});

test("fetch gives a page as Markdown, without its menu and with absolute links", async () => {
  const html = `<!doctype html><title>News</title><nav>Menu</nav><article><p>${"Prices rose. ".repeat(60)}<a href="/more">More</a></article>`;
  const { url, host } = await answering(200, { "content-type": "text/html" }, html);
  const { title, text } = await callTool(allowing(host).fetch, { url });
  expect(title).toBe("News");
  expect(text).toBe(`${"Prices rose. ".repeat(60)}[More](${url}/more)`);
});

test("fetch reads a PDF whatever its content type, and httpGet points to fetch", async () => {
  const { url, host } = await answering(
    200,
    { "content-type": "application/octet-stream" },
    documentFixture("report.pdf"),
  );
  expect((await callTool(allowing(host).fetch, { url })).text).toContain("Sales in Zürich");
  await expect(callTool(allowing(host).httpGet, { url })).rejects.toThrow("use fetch");
});

test.each([
  [
    "an error status",
    404,
    { "content-type": "text/plain" },
    "No such city",
    /^http_error: .*404 Not Found. No such city/,
  ],
  ["a redirect loop", 302, { location: "/" }, "", /^too_many_redirects/],
  ["a redirect to another scheme", 302, { location: "data:,hello" }, "", /^invalid_url/],
  ["a body that inflates past the limit", 200, { "content-encoding": "gzip" }, gzipSync("a".repeat(6e6)), /^too_large/],
  ["a body cut short", 200, { "content-length": "9", connection: "close" }, "half", /^request_failed/],
])("%s rejects", async (_, status, headers, body, error) => {
  const { url, host } = await answering(status, headers, body);
  await expect(callTool(allowing(host).httpGet, { url })).rejects.toThrow(error);
});

test("only http and https URLs are accepted", async () => {
  expect(await allowing().fetch.parse({ url: "file:///a.txt" })).toEqual({
    ok: false,
    error: expect.stringMatching(/url: /),
  });
});

test("a server that stalls is given up on", async () => {
  const { url, host } = await serve((_, response) => response.write("start"));
  const limits = { privateHosts: [host], maxBytes: 100, seconds: 0.05, signal: toolContext().signal };
  await expect(download(new URL(url), limits)).rejects.toThrow(/^timed_out/);
});

test("an abort ends a request", async () => {
  const stop = new AbortController();
  const { url, host } = await serve(() => stop.abort(new Error("stopped")));
  await expect(callTool(allowing(host).fetch, { url }, { ...toolContext(), signal: stop.signal })).rejects.toThrow(
    "stopped",
  );
});
