import pg from "pg";

/**
 * A pool stops listening for a connection's errors when it lends it, and the borrower starts a moment later. An error
 * in between, as when PostgreSQL restarts, would end the process. With this listener the next query reports it.
 */
export class PooledClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on("error", () => {});
  }
}
