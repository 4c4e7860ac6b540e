"use client";

import type { ReactNode } from "react";
import type { DeskProps } from "./actions";
import { BudgetSection } from "./budget-section";
import { DebateSection } from "./debate-section";
import { DeskHeader } from "./desk-header";
import { LimitsSection } from "./limits-section";
import { ModelsSection } from "./models-section";
import { ResearchSection } from "./research-section";

export function DeskPage(props: DeskProps): ReactNode {
  return (
    <>
      <DeskHeader {...props} />
      <ModelsSection {...props} />
      <DebateSection {...props} />
      <BudgetSection {...props} />
      <LimitsSection {...props} />
      <ResearchSection {...props} />
    </>
  );
}
