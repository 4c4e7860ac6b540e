import { FlaskConical, Wallet } from "lucide-react";
import type { ReactNode } from "react";
import type { AccountView } from "@/lib/core/trades";
import { Badge } from "../ui/badge";

/** Paper is grey and dashed, live is violet and solid, and each says what it is. */
export const VENUE_LOOKS = {
  paper: {
    Icon: FlaskConical,
    name: "Paper",
    meaning: "No real money",
    tone: "neutral",
    frame: "border-dashed border-muted bg-sunken",
  },
  wallet: {
    Icon: Wallet,
    name: "Wallet",
    meaning: "Real money",
    tone: "live",
    frame: "border-live bg-live/5",
  },
} as const;

export function VenueBadge({ kind }: Pick<AccountView, "kind">): ReactNode {
  const { Icon, name, meaning, tone } = VENUE_LOOKS[kind];
  return (
    <Badge tone={tone}>
      <Icon />
      {name}: {meaning.toLowerCase()}
    </Badge>
  );
}
