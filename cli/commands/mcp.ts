import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { Command } from "commander";
import { createMcpServer } from "../mcp/server";
import { withSession } from "../session";
import { untilAborted } from "../stop-signal";

export function registerMcp(program: Command): void {
  program
    .command("mcp")
    .description("serve check, analyze, research and portfolio to an MCP client, over stdio")
    .action(serve);
}

function serve(): Promise<void> {
  return withSession(async (session, signal) => {
    const server = createMcpServer(session);
    const clientLeft = once(process.stdin, "end");
    await server.connect(new StdioServerTransport());
    await Promise.race([clientLeft, untilAborted(signal)]);
    await server.close();
  });
}
