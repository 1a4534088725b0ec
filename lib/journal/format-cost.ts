import type { Usage } from "./usage.ts";

/** `$0.42`; `~$0.42` from estimated tokens; `≥ $0.42` or `cost unknown` when a model has no known price. */
export function formatCost({ usd, unpricedCalls, estimatedCalls }: Usage): string {
  if (unpricedCalls > 0) return usd < 0.0001 ? "cost unknown" : `≥ ${dollars(usd)}`;
  if (usd === 0) return "$0";
  if (usd < 0.0001) return "< $0.0001";
  return `${estimatedCalls > 0 ? "~" : ""}${dollars(usd)}`;
}

function dollars(usd: number): string {
  return `$${usd.toFixed(usd < 0.01 ? 4 : 2)}`;
}
