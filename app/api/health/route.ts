import { publicRoute } from "@/lib/access/guard.ts";

export const GET = publicRoute(() => ({ ok: true }));
