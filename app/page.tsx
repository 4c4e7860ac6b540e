import type { ReactNode } from "react";

export default function Home(): ReactNode {
  return <h1>Parley</h1>;
}
