"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

export default function ErrorPage(): ReactNode {
  return (
    <>
      <h1 className="text-2xl font-semibold">This page could not be loaded</h1>
      <Notice tone="down" action={<Button onClick={() => location.reload()}>Reload</Button>}>
        Nothing was lost. Check that Parley and its database are running; its terminal shows the cause.
      </Notice>
    </>
  );
}
