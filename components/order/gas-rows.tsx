import type { ReactNode } from "react";
import { formatUsd } from "@/lib/core/format";
import { gasCoin } from "@/lib/core/market/cash";
import type { RealChainId } from "@/lib/core/market/chains";
import { StatRow } from "../ui/stat";
import { Amount } from "./amount";

interface Props {
  chain: RealChainId;
  networkFee: string;
  priorityFee?: string;
  jitoTip?: string;
  feeUsd: number | null;
  rent: string;
}

export function GasRows({ chain, networkFee, priorityFee, jitoTip, feeUsd, rent }: Props): ReactNode {
  return (
    <>
      <StatRow label="Network fee">
        {networkFee === "0" && feeUsd ? (
          "Paid in tokens"
        ) : (
          <Amount units={networkFee} coin={gasCoin(chain)} />
        )}
        {feeUsd !== null && (
          <span className="text-muted">
            {" "}
            ({feeUsd < 0.01 ? "<$0.01" : formatUsd(Math.round(feeUsd * 100) / 100)})
          </span>
        )}
      </StatRow>
      {priorityFee && (
        <StatRow label="Of which priority fee">
          <Amount units={priorityFee} coin={gasCoin(chain)} />
        </StatRow>
      )}
      {jitoTip && (
        <StatRow label="Of which Jito tip">
          <Amount units={jitoTip} coin={gasCoin(chain)} />
        </StatRow>
      )}
      {rent !== "0" && (
        <StatRow label="Account deposit">
          <Amount units={rent} coin={gasCoin(chain)} />
        </StatRow>
      )}
    </>
  );
}
