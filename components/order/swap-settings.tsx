import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import type { RealChainId } from "@/lib/core/market/chains";
import type { SwapSettings } from "@/lib/core/trading/swap-settings";
import { LazyDisclosure } from "../ui/lazy-disclosure";
import { orNotLoaded } from "../ui/not-loaded";
import type { SwapSettingsProps } from "./swap-settings-fields";

const SwapSettingsFields = dynamic(
  () => import("./swap-settings-fields").catch(orNotLoaded("These settings")),
  { ssr: false },
);

/** Where a swap is built and how it is sent. The fields load when first opened, so that they never delay a quote. */
export function SwapSettingsSection(props: SwapSettingsProps): ReactNode {
  return (
    <div className="-mx-4 -my-2 text-xs">
      <LazyDisclosure summary={summaryOf(props.chain, props.settings)}>
        <SwapSettingsFields {...props} />
      </LazyDisclosure>
    </div>
  );
}

function summaryOf(
  chain: RealChainId,
  { venue, priorityFeeLamports, jitoTipLamports }: SwapSettings,
): string {
  if (chain !== "solana") return `Venue: ${venue ? "pinned" : "best price"}`;
  const fee = priorityFeeLamports === null ? "automatic" : "your own";
  return `Sending: ${fee} priority fee, Jito ${jitoTipLamports === null ? "off" : "on"}`;
}
