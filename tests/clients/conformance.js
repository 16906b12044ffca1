// Runs the conformance suite's server scenarios that need no fixture tools, prompts or resources.
// Arguments: the URL of `unity-mcp http`, and its token.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";

const [url, token] = process.argv.slice(2);
const suite = join(import.meta.dirname, "node_modules/@modelcontextprotocol/conformance/dist/index.js");
const scenarios = [
  "server-initialize",
  "ping",
  "tools-list",
  "tools-call-error",
  "server-sse-multiple-streams",
  "dns-rebinding-protection",
];

// The suite cannot send a token, so this relay adds it. Host and Origin pass unchanged.
const relay = createServer((incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
  const forwarded = request(url, { method: incoming.method, headers }, (response) => {
    outgoing.writeHead(response.statusCode, response.headers).flushHeaders();
    response.pipe(outgoing);
  });
  incoming.pipe(forwarded);
});
await once(relay.listen(0, "127.0.0.1"), "listening");

const relayUrl = `http://127.0.0.1:${relay.address().port}/mcp`;
for (const scenario of scenarios) {
  await promisify(execFile)(process.execPath, [suite, "server", "--url", relayUrl, "--scenario", scenario]);
}
process.exit(0);
