import { Monitor, Moon, Sun } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { Segmented } from "@/components/ui/segmented.tsx";
import { currentTheme, setTheme, type Theme, watchTheme } from "./theme.ts";

const themes = [
  { value: "system", label: "System", icon: <Monitor /> },
  { value: "light", label: "Light", icon: <Sun /> },
  { value: "dark", label: "Dark", icon: <Moon /> },
] as const;

export function ThemeSwitch(): ReactNode {
  const theme = useSyncExternalStore<Theme>(watchTheme, currentTheme, () => "system");
  return <Segmented label="Theme" value={theme} options={themes} onChange={setTheme} />;
}
