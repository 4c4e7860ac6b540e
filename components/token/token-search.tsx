"use client";

import Form from "next/form";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useFormStatus } from "react-dom";
import type { ChainId } from "@/lib/core/chains";
import type { Problem } from "@/lib/core/errors";
import type { Candidate } from "@/lib/core/tokens";
import { Button } from "../ui/button";
import { Field } from "../ui/field";
import { ProblemNotice } from "../ui/notice";
import { PANEL } from "../ui/panel";
import { CandidateList } from "./candidate-list";
import { ChainOptions } from "./chain-options";
import { tokenHref } from "./href";

interface Props {
  text: string;
  chain?: ChainId;
  problem?: Problem;
  candidates?: Candidate[];
}

/** The quick check while it has no one token: nothing was typed, nothing fits, or several do. */
export function TokenSearch({ text, chain, problem, candidates = [] }: Props): ReactNode {
  const router = useRouter();
  return (
    <>
      <h1 className="text-2xl font-semibold">Quick check</h1>
      <Form
        key={`${chain} ${text}`}
        action="/token"
        className={`${PANEL} flex flex-wrap items-end gap-2 p-4`}
      >
        <Field label="Token" className="flex-1 basis-80">
          <input
            name="q"
            required
            autoComplete="off"
            spellCheck={false}
            placeholder="Address, ticker or link"
            defaultValue={text}
            className="control"
          />
        </Field>
        <Field label="Chain" className="max-sm:flex-1">
          <select name="chain" defaultValue={chain} className="control">
            <ChainOptions />
          </select>
        </Field>
        <Submit />
      </Form>
      <ProblemNotice problem={problem ?? null} />
      <CandidateList candidates={candidates} onPick={({ token }) => router.push(tokenHref(token))} />
    </>
  );
}

function Submit(): ReactNode {
  return (
    <Button type="submit" variant="primary" busy={useFormStatus().pending}>
      Check it
    </Button>
  );
}
