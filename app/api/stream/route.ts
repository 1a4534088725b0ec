import { z } from "zod";
import { parseInput } from "@/lib/access/errors.ts";
import { guardedRoute } from "@/lib/access/guard.ts";
import { sseFrame, sseResponse } from "@/lib/server/sse.ts";
import { multiplex } from "./multiplex.ts";

const MAX_FOLLOWED = 200;
const query = z.object({
  follow: z
    .array(z.string().regex(/^[^:]{1,100}:\d{1,15}$/, "must be a conversation's id, a colon and an event's number"))
    .max(MAX_FOLLOWED),
});

/** The one stream of a browser: `?follow=ID:CURSOR` for each conversation that is open in one of its tabs. */
export const GET = guardedRoute(({ request, user, app }) => {
  const { follow } = parseInput(query, { follow: new URL(request.url).searchParams.getAll("follow") });
  const cursors = new Map(follow.map((pair) => pair.split(":")).map(([id = "", cursor]) => [id, Number(cursor)]));
  return sseResponse(
    request,
    (signal) => multiplex(app.runtime, user.id, cursors, signal),
    (message) => sseFrame("message", message),
  );
});
