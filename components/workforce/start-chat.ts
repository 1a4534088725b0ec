import { useRouter } from "next/navigation";
import { useSavedText } from "@/components/chat/use-draft.ts";

/** Opens the composer with a worker chosen. No conversation exists until a message is sent. */
export function useStartChat(): (workerId: string) => void {
  const router = useRouter();
  const [, pick] = useSavedText("worker");
  return (workerId) => {
    pick(workerId);
    router.push("/");
  };
}
