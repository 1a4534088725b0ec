import { postJson } from "@/components/live/api.ts";

export async function signOut(): Promise<void> {
  await postJson("/api/auth/sign-out", {});
  // Drafts belong to whoever wrote them.
  sessionStorage.clear();
  window.location.assign("/sign-in");
}
