"""Discovery and actions through the Playwright MCP server."""
