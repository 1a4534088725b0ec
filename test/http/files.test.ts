import { afterAll, beforeAll, expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../../lib/tools/file-path.ts";
import { startServer, type TestServer } from "../support/server.ts";

let server: TestServer;
let base: string;

beforeAll(async () => {
  server = await startServer();
  base = `/api/sessions/${await server.api.createSession()}/files`;
});
afterAll(() => server.close());

const put = (path, body) => server.api.fetch(`${base}/${path}`, { method: "PUT", body });
const get = (path) => server.api.fetch(`${base}/${path}`);

test("a file comes back byte for byte, in each version", async () => {
  const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
  expect(await (await put("data/raw.bin", bytes)).json()).toMatchObject({
    path: "data/raw.bin",
    version: 1,
    size: 256,
  });
  await put("data/raw.bin", "newer");
  expect(await (await get("data/raw.bin")).text()).toBe("newer");
  expect(new Uint8Array(await (await get("data/raw.bin?version=1")).arrayBuffer())).toEqual(bytes);
  expect((await get("data/raw.bin?version=3")).status).toBe(404);
});

test.for([
  ["page.html", "attachment"],
  ["drawing.svg", "attachment"],
  ["paper.pdf", "attachment"],
  ["photo.png", "inline"],
])("%s is served as %s, and can run nothing", async ([name, disposition]) => {
  await put(name, "<script>alert(1)</script>");
  const { headers } = await get(name);
  expect(headers.get("content-disposition")).toMatch(new RegExp(`^${disposition};`));
  expect(headers.get("content-security-policy")).toContain("sandbox");
  expect(headers.get("x-content-type-options")).toBe("nosniff");
});

test("a name with quotes, a percent sign and accents stays a name", async () => {
  const name = `50% "résumé"; o'k.txt`;
  expect(await (await put(encodeURIComponent(name), "text")).json()).toMatchObject({ path: name });
  expect((await get(encodeURIComponent(name))).headers.get("content-disposition")).toBe(
    `attachment; filename="50_ _r_sum___ o_k.txt"; filename*=UTF-8''50%25%20%22r%C3%A9sum%C3%A9%22%3B%20o%27k.txt`,
  );
});

test("a document is read as text, and one with none says why", async () => {
  await put("notes.md", "\ufeffPlain words");
  expect(await (await get("notes.md?as=text")).json()).toEqual({ text: "Plain words" });
  await put("damaged.docx", new Uint8Array([0x50, 0x4b, 3, 4, 0, 0]));
  const response = await get("damaged.docx?as=text");
  expect([response.status, (await response.json()).error]).toEqual([422, expect.stringContaining("damaged.docx")]);
});

test("a path that leaves the conversation and a file over the limit are refused", async () => {
  expect((await put("..%2Fescape.txt", "text")).status).toBe(400);
  expect((await put("huge.bin", new Uint8Array(MAX_FILE_BYTES + 1))).status).toBe(413);
});
