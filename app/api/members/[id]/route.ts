import { monthlyCapSchema } from "@/lib/access/account-schema.ts";
import { ownerRoute } from "@/lib/access/guard.ts";
import { readJson } from "@/lib/server/request.ts";

export const PATCH = ownerRoute<{ id: string }>(async ({ request, params, app }) => {
  await app.access.setMonthlyCap(params.id, (await readJson(request, monthlyCapSchema)).monthlyCap);
  return { ok: true };
});

export const DELETE = ownerRoute<{ id: string }>(async ({ params, app }) => {
  await app.access.removeMember(params.id);
  return { ok: true };
});
