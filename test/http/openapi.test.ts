import { Validator } from "@seriousme/openapi-schema-validator";
import { afterAll, beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { delegateActionSchemas, sessionActionSchemas, taskToolSchemas } from "../../lib/journal/action-schema.ts";
import { routes } from "./surface.ts";
import { planOf, type Scripted, startScripted } from "./workspace.ts";

/** The JSON 404, the browser's private stream, and MCP's two refusals. */
const UNLISTED = /\[\.\.\.unknown\]|^GET \/api\/stream$|^(GET|DELETE) \/api\/mcp$/;

let scripted: Scripted;
let document: Record<string, unknown>;
let operations: { method: string; path: string; operationId: string; responses; requestBody? }[];

beforeAll(async () => {
  scripted = await startScripted(planOf(["One thing"]));
  document = await scripted.server.api.json("GET", "/api/openapi.json");
  const validator = new Validator();
  await validator.validate(structuredClone(document));
  operations = Object.entries(validator.resolveRefs().paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  );
});
afterAll(() => scripted.close());

test("the document is valid OpenAPI 3.1, with a distinct id for each operation", async () => {
  const validator = new Validator();
  expect(await validator.validate(document)).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
});

test("it lists every route and every action, and nothing else", () => {
  const served = routes
    .filter(({ name, path }) => path.startsWith("/api/") && !UNLISTED.test(name))
    .map(({ name }) => name.replace(/\[\.*(\w+)\]/g, "{$1}"));
  const actions = [
    ...Object.keys({ ...sessionActionSchemas, ...delegateActionSchemas }),
    ...Object.keys(taskToolSchemas).map((name) => `${name}_tasks`),
  ].map((name) => `POST /api/sessions/{id}/actions/${name}`);
  expect(operations.map(({ method, path }) => `${method} ${path}`).sort()).toEqual([...served, ...actions].sort());
});

test("an action's body states what the server requires", () => {
  expect(operations.find(({ operationId }) => operationId === "run")?.requestBody).toMatchObject({
    required: true,
    content: {
      "application/json": { schema: { required: ["message"], properties: { message: { maxLength: 200_000 } } } },
    },
  });
});

test("every JSON answer to a GET fits the schema that the document gives it", async () => {
  const { api } = scripted.server;
  const id = await api.createSession();
  await api.act(id, "run", { message: "Go" });
  const values = { id, taskId: "t_1", stepId: (await api.until(id)).messages.at(-1)?.id };
  await api.json("POST", "/api/tokens", { name: "one" });
  await api.json("POST", "/api/invitations", {});
  const checked = operations.filter(
    ({ method, responses }) => method === "GET" && responses[200].content["application/json"],
  );
  expect(checked.length).toBeGreaterThan(10);
  for (const { path, responses } of checked) {
    const answer = await api.json(
      "GET",
      path.replace(/\{(\w+)\}/g, (_, name) => values[name]),
    );
    expect(
      z.fromJSONSchema(responses[200].content["application/json"].schema).safeParse(answer).error,
      path,
    ).toBeUndefined();
  }
});
