# The server, and MCP over HTTP, for this machine alone. docs/deployment.md says how to serve others.
name: unity-mcp

services:
  server:
    build: .
    restart: unless-stopped
    environment:
      UNITY_MCP_TOKEN: ${UNITY_MCP_TOKEN:?set it to a long random text}
      UNITY_MCP_ALLOW_HOST: server
      # Docker's own network stays on this machine, as long as the ports are published on loopback.
      UNITY_MCP_ALLOW_CLEAR_TEXT: "1"
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - history:/data

  mcp:
    build: .
    restart: unless-stopped
    command: [unity-mcp, http, --bind, 0.0.0.0]
    environment:
      UNITY_MCP_TOKEN: ${UNITY_MCP_TOKEN:?set it to a long random text}
      UNITY_MCP_URL: http://server:8080
      UNITY_MCP_ALLOW_CLEAR_TEXT: "1"
    ports:
      - 127.0.0.1:8081:8081
    healthcheck:
      test: [CMD, unity-mcp, status]
    depends_on:
      server:
        condition: service_healthy

volumes:
  history:
