import pg from "pg";

/**
 * With no listener, a lost connection would end the process. With this one, the next query reports it. Pools need it too:
 * one stops listening when it lends a connection, and the borrower starts a moment later.
 */
export class PostgresClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on("error", () => {});
  }
}
