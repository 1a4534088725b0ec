import { CirclePause, ListChecks, type LucideIcon, MessageCircleQuestionMark, ShieldQuestionMark } from "lucide-react";
import type { Need } from "@/lib/journal/needs.ts";

export const needLooks: Record<Need["kind"], { Icon: LucideIcon; word: string; verb: string }> = {
  question: { Icon: MessageCircleQuestionMark, word: "Question", verb: "Answer" },
  approval: { Icon: ShieldQuestionMark, word: "Approval", verb: "Decide" },
  review: { Icon: ListChecks, word: "Plan review", verb: "Review" },
  pause: { Icon: CirclePause, word: "Paused", verb: "Open" },
};
