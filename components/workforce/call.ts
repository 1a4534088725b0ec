import type { Refusal } from "@/lib/journal/action-schema.ts";

/** A server action's result. A refusal or a lost connection rejects, with a message for a person. */
export async function call<Result>(answer: Promise<Result | Refusal>): Promise<Result> {
  const result = await answer.catch(() => {
    throw new Error("The Musterboard server did not take the request. Check that it is running, then try again.");
  });
  if (typeof result === "object" && result && "error" in result)
    throw new Error(String(result.error).replace(/^[a-z_]+: /, ""));
  return result as Result;
}
