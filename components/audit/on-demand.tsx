import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { callApi } from "../ui/api";
import { Button } from "../ui/button";
import { ProblemNotice } from "../ui/notice";
import { Waiting } from "../ui/spinner";
import { useAction } from "../ui/use-action";

interface Props<T> {
  summary: string;
  /** A route under `/api/v1`, read when the fold is first opened. */
  path: string;
  children(value: T): ReactNode;
}

export function OnDemand<T>({ summary, path, children }: Props<T>): ReactNode {
  const [value, setValue] = useState<T | null>(null);
  const { busy, problem, run } = useAction();
  const read = (): Promise<void> => run(() => callApi<T>(path), setValue);
  return (
    <details className="group/fold" onToggle={({ currentTarget }) => currentTarget.open && !value && read()}>
      <summary className="flex w-fit list-none items-center gap-1 rounded py-1 text-xs font-medium text-cite">
        <ChevronRight className="size-3.5 group-open/fold:rotate-90" />
        {summary}
      </summary>
      <div className="mt-1 flex flex-col gap-1.5">
        {busy && <Waiting>Loading…</Waiting>}
        <ProblemNotice problem={problem} action={<Button onClick={read}>Try again</Button>} />
        {value && children(value)}
      </div>
    </details>
  );
}
