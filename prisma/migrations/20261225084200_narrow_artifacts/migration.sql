-- A search reads the row of every artifact that matches, to sort them by time. With the long columns stored apart,
-- many more rows fit in a page.
ALTER TABLE "agent_research_artifacts" SET (toast_tuple_target = 400);
