import { z } from "zod";
import { matchName } from "../board/assignee.ts";
import { rosterLines } from "../delegation/guidance.ts";
import { postCause } from "../journal/lookup.ts";
import { engineTool } from "../turn/turn-tool.ts";
import type { Contribution, FlowContext } from "./flow.ts";
import { deliver, postTakers } from "./posts.ts";

const input = z.object({ worker: z.string(), message: z.string().regex(/\S/, "must not be empty") });

/** Lets the model of a coordinator that routes by judgment pass a message on. */
export function handOffs({ worker, engine: { host, session } }: FlowContext): Contribution {
  const cause = session.turn && postCause(session.turn);
  // A task must end with a result, which a post would not bring back.
  if (worker.routing !== "judgment" || session.kind === "task" || !cause) return {};
  const takers = postTakers(host, session, cause);
  const names = takers.map(({ name }) => name);
  if (names.length === 0) return {};

  const description = "Pass a message to a delegate, who answers the user directly. This ends your turn.";
  const tool = engineTool(description, input, ({ worker: given, message }) => {
    const name = matchName(names, given);
    if (!name)
      return {
        ok: false,
        error: `unknown_delegate: "${given}" cannot take this post. Available: ${names.join(", ")}.`,
      };
    if (session.posts.get(session.turn?.id ?? "")?.awaiting.has(session.postSessions.get(name) ?? "")) {
      return { ok: false, error: `already_posted: ${name} already has this post.` };
    }
    deliver(host, session, {
      to: [name],
      cause,
      message,
      routing: "judgment",
      why: `${worker.id} handed this to ${name}.`,
    });
    return { ok: true };
  });
  const guidance = `## Handing off\nAnswer a question yourself, or call handOff when one of these would answer it better:`;
  return { tools: [["handOff", { ...tool, final: true }]], instructions: [`${guidance}\n${rosterLines(takers)}`] };
}
