import { BookOpen, Inbox, type LucideIcon, Settings, SquarePen, Users } from "lucide-react";

/** The app's pages. `keys` are pressed one after the other. */
export const places: { href: string; label: string; Icon: LucideIcon; keys: string }[] = [
  { href: "/", label: "New chat", Icon: SquarePen, keys: "C" },
  { href: "/inbox", label: "Inbox", Icon: Inbox, keys: "G I" },
  { href: "/workforce", label: "Workforce", Icon: Users, keys: "G W" },
  { href: "/skills", label: "Skills", Icon: BookOpen, keys: "G K" },
  { href: "/settings", label: "Settings", Icon: Settings, keys: "G S" },
];
