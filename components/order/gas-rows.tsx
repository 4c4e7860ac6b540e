import type { ReactNode } from "react";
import { SOL } from "@/lib/core/chains";
import { Row } from "../ui/stat";
import { Amount } from "./amount";

export function GasRows({ networkFee, rent }: { networkFee: string; rent: string }): ReactNode {
  return (
    <>
      <Row label="Network fee">
        <Amount units={networkFee} coin={SOL} />
      </Row>
      {rent !== "0" && (
        <Row label="Account deposit">
          <Amount units={rent} coin={SOL} />
        </Row>
      )}
    </>
  );
}
