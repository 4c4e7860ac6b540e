import type { ReactNode } from "react";
import type { DeskName } from "@/lib/core/research";

export function DeskOptions({ desks }: { desks: DeskName[] }): ReactNode {
  return desks.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
}
