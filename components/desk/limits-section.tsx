import type { ReactNode } from "react";
import { LIMIT_SETTINGS } from "@/lib/core/desk";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import type { DeskProps } from "./actions";
import { NumberFields, useNumbers } from "./number-fields";
import { SettingsForm } from "./settings-form";

export function LimitsSection(props: DeskProps): ReactNode {
  const numbers = useNumbers(props.desk.settings.limits);
  return (
    <SettingsForm
      {...props}
      id="limits"
      title="Limits"
      changes={numbers.changes && { limits: numbers.changes }}
    >
      <p className="text-muted">
        Code holds every buy to these, whatever a model says. Nothing limits a sell.
      </p>
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
        <NumberFields settings={LIMIT_SETTINGS} defaults={DEFAULT_LIMITS} numbers={numbers} />
      </div>
    </SettingsForm>
  );
}
