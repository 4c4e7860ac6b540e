import { once } from "node:events";
import type { CliCommand } from "../command";
import { withSession } from "../session";
import { whenAborted } from "../stop-signal";

export function registerMcp(program: CliCommand): void {
  program
    .command("mcp")
    .description("serve scan, check, analyze, research and portfolio to an MCP client, over stdio")
    .examples(
      ["parley mcp", "The command to put in an MCP client's settings"],
      ["PARLEY_HOME=/srv/parley parley mcp", "Serve another data folder"],
    )
    .action(serve);
}

async function serve(): Promise<void> {
  // Loaded here, since the SDK builds megabytes of schemas that no other command needs.
  const { StdioServerTransport } = await import("@modelcontextprotocol/sdk/server/stdio.js");
  const { createMcpServer } = await import("../mcp/server");
  return withSession(async (session, signal) => {
    const server = createMcpServer(session);
    const clientLeft = once(process.stdin, "end");
    await server.connect(new StdioServerTransport());
    await Promise.race([clientLeft, whenAborted(signal)]);
    await server.close();
  });
}
