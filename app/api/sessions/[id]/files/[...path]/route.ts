import { sessionRoute } from "@/lib/access/session-route.ts";
import { fileQuery } from "@/lib/api/request-schema.ts";
import { downloadResponse } from "@/lib/server/download.ts";
import { readBytes, readQuery } from "@/lib/server/request.ts";
import { MAX_FILE_BYTES } from "@/lib/tools/file-path.ts";

type Params = { path: string[] };

export const GET = sessionRoute<Params>(async ({ request, params, app, caller }) => {
  const query = readQuery(request, fileQuery);
  const { file, bytes } = await app.runtime.file(caller, params.path.join("/"), query.version);
  return query.as ? { text: await app.readDocument(file, bytes) } : downloadResponse(file, bytes);
});

export const PUT = sessionRoute<Params>(async ({ request, params, app, caller }) => {
  const file = await app.runtime.attach(caller, params.path.join("/"), await readBytes(request, MAX_FILE_BYTES));
  return Response.json(file, { status: 201 });
});
