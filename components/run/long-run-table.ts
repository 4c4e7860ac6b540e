"use client";

// As a client component, a long table is sent as its rows' data and not as markup, which is several times as large.
// The home page's few rows are not worth the script.
export { RunTable as LongRunTable } from "./run-table";
