"use client";

import { useRouter } from "next/navigation";
import { type FormEvent, type ReactNode, useState } from "react";
import type { Result } from "@/lib/core/errors";
import { readTypedAmount } from "@/lib/core/typed-amount";
import { Button } from "../ui/button";
import { Field } from "../ui/field";
import { ProblemNotice } from "../ui/notice";
import { useAction } from "../ui/use-action";
import type { StateCost } from "./actions";
import { formatMoney } from "./gain";

interface Props {
  entryId: number;
  costUsd: number | null;
  /** It came from another of the user's wallets, whose cost it keeps unless one is entered. */
  carried: boolean;
  save: StateCost;
}

/** An empty field takes the cost back, and a gift costs nothing. */
function readCost(typed: string): Result<number | null> {
  if (typed.trim() === "") return { ok: true, value: null };
  return /^\s*\$?0+([.,]0*)?\s*$/.test(typed) ? { ok: true, value: 0 } : readTypedAmount(typed);
}

export function CostForm({ entryId, costUsd, carried, save }: Props): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const saving = useAction();
  const router = useRouter();

  function submit(event: FormEvent): void {
    event.preventDefault();
    const cost = readCost(typed ?? "");
    saving.run(
      async () => (cost.ok ? save(entryId, cost.value) : cost),
      () => {
        setTyped(null);
        router.refresh();
      },
    );
  }

  if (typed === null) {
    return (
      <p>
        {costUsd === null ? (carried ? "Cost carried over" : "Cost unknown") : `Cost ${formatMoney(costUsd)}`}{" "}
        <button type="button" className="link py-1" onClick={() => setTyped(`${costUsd ?? ""}`)}>
          {costUsd === null && !carried ? "Enter the cost" : "Change the cost"}
        </button>
      </p>
    );
  }
  return (
    <form className="flex flex-col gap-2" onSubmit={submit}>
      <div className="flex items-end gap-2">
        <Field label="Total cost in USD">
          <input
            className="control"
            inputMode="decimal"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </Field>
        <Button type="submit" variant="primary" busy={saving.busy}>
          Save
        </Button>
        <Button onClick={() => setTyped(null)}>Cancel</Button>
      </div>
      <ProblemNotice problem={saving.problem} />
    </form>
  );
}
