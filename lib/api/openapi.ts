import { z } from "zod";
import { fileSchema } from "../journal/records.ts";
import { snapshotSchema, taskViewSchema } from "../journal/snapshot.ts";
import { usageSchema } from "../journal/usage.ts";
import { accountOperations } from "./account-operations.ts";
import { actionOperations } from "./action-operations.ts";
import type { Content, Operation } from "./operation.ts";
import { actionResultSchema, conversationSchema, okSchema, refusalSchema } from "./response-schema.ts";
import { sessionOperations } from "./session-operations.ts";

const anyObject = z.looseObject({});
const serverOperations: Operation[] = [
  { route: "GET /health", id: "getHealth", summary: "Whether the server is ready", access: "public", answer: okSchema },
  { route: "GET /openapi.json", id: "getOpenApi", summary: "This document", answer: anyObject },
  { route: "POST /mcp", id: "callMcp", summary: "MCP over Streamable HTTP", body: anyObject, answer: anyObject },
];
const groups = {
  Conversations: sessionOperations,
  Actions: actionOperations,
  Accounts: accountOperations,
  Server: serverOperations,
};

/** These get a name, so that a generated client has one type for each. */
const named = new Map<z.core.$ZodType, string>([
  [snapshotSchema, "Snapshot"],
  [taskViewSchema, "Task"],
  [fileSchema, "File"],
  [usageSchema, "Usage"],
  [conversationSchema, "Conversation"],
  [actionResultSchema, "ActionResult"],
  [refusalSchema, "Refusal"],
]);

export function openApiDocument(version: string, origin: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [tag, operations] of Object.entries(groups)) {
    for (const operation of operations) {
      const [method = "", path = ""] = operation.route.split(" ");
      paths[`/api${path}`] = { ...paths[`/api${path}`], [method.toLowerCase()]: describe(operation, tag) };
    }
  }
  return {
    openapi: "3.1.0",
    info: { title: "Musterboard", version, description: "A refused action is a 200 with `{ ok: false, error }`." },
    servers: [{ url: origin }],
    security: [{ token: [] }],
    tags: Object.keys(groups).map((name) => ({ name })),
    paths,
    components: {
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "The owner's token or a personal one." },
      },
      responses: { Failure: { description: "The request failed.", content: contentOf(refusalSchema) } },
      schemas: Object.fromEntries([...named].map(([schema, name]) => [name, jsonSchemaOf(schema, schema)])),
    },
  };
}

function describe(
  { route, id, summary, access, query, headers, body, status, answer }: Operation,
  tag: string,
): object {
  const inPath = Object.fromEntries([...route.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, z.string()]));
  const failure = { $ref: "#/components/responses/Failure" };
  return {
    operationId: id,
    summary,
    tags: [tag],
    ...(access === "owner" && { description: "For the workspace's owner only." }),
    ...(access === "public" && { security: [] }),
    parameters: [...parametersOf("path", inPath), ...parametersOf("query", query), ...parametersOf("header", headers)],
    ...(body && {
      requestBody: { required: typeof body === "string" || !body.safeParse({}).success, content: contentOf(body) },
    }),
    responses: {
      [status ?? 200]: { description: summary, content: contentOf(answer) },
      "4XX": failure,
      "5XX": failure,
    },
  };
}

function parametersOf(place: string, shape: Record<string, z.ZodType> = {}): object[] {
  return Object.entries(shape).map(([name, schema]) => ({
    name,
    in: place,
    description: schema.description,
    required: !schema.safeParse(undefined).success,
    schema: jsonSchemaOf(schema),
  }));
}

function contentOf(content: Content): object {
  return typeof content === "string" ? { [content]: {} } : { "application/json": { schema: jsonSchemaOf(content) } };
}

/** Always the input side, which leaves objects open: a later version may add a field to an answer. */
function jsonSchemaOf(schema: z.core.$ZodType, defining?: z.core.$ZodType): object {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io: "input",
    override({ zodSchema, jsonSchema }) {
      const name = named.get(zodSchema);
      if (!name || zodSchema === defining) return;
      for (const key of Object.keys(jsonSchema)) delete jsonSchema[key];
      jsonSchema.$ref = `#/components/schemas/${name}`;
    },
  });
  return json;
}
