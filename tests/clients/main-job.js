// Drives the real stack with the official MCP clients. Arguments: the unity-mcp program, the URL of
// `unity-mcp http`, its token, and a path where nothing is yet.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { Client as ModernClient, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [program, url, token, gate] = process.argv.slice(2);
const identity = { name: "tests", version: "1" };

async function call(client, name, input) {
  const result = await client.callTool({ name, arguments: { timeout: 55_000, ...input } });
  const answer = JSON.parse(result.content[0].text);
  assert.equal(result.isError === true, answer.success === false);
  // A slow machine may need longer for the first compile than a client waits for one call.
  const isLate = answer.complete === false && input.timeout === undefined;
  return isLate ? call(client, "get_result", { logId: answer.logId }) : answer;
}

async function readsThePlayersPosition(client) {
  const { tools } = await client.listTools();
  assert.ok(tools.some((tool) => tool.name === "execute_code"));
  const answer = await call(client, "execute_code", { code: 'return GameObject.Find("Player").transform.position;' });
  assert.deepEqual(answer.result, { x: 0, y: 1, z: 0 });
  assert.deepEqual((await call(client, "get_result", { logId: answer.logId })).result, answer.result);
  assert.equal((await call(client, "execute_code", { code: "return nothing;" })).errorKind, "compile");
}

async function fetchesACallThatOutlastedItsTimeout(client) {
  const code = `
    while (!System.IO.File.Exists(AI.Arg<string>("gate"))) await System.Threading.Tasks.Task.Delay(20);
    return "late";`;
  const early = await call(client, "execute_code", { code, args: { gate }, timeout: 200 });
  assert.deepEqual([early.success, early.complete, early.result], [true, false, null]);
  assert.match(early.message, /get_result/);
  writeFileSync(gate, "");
  assert.equal((await call(client, "get_result", { logId: early.logId })).result, "late");
}

async function keepsIdsThatJavaScriptCannotCount(client) {
  const code = 'return new object[] { new GameObject("A"), new GameObject("B"), 9007199254740993L };';
  const [first, second, number] = (await call(client, "execute_code", { code })).result;
  assert.equal(number, "9007199254740993");
  for (const { name, ref } of [first, second]) {
    assert.ok(BigInt(ref.match(/\d+/)[0]) >= 2n ** 53n, ref);
    assert.equal((await call(client, "inspect", { target: ref })).result.name, name);
  }
}

const overStdio = new Client(identity);
await overStdio.connect(new StdioClientTransport({ command: program, env: process.env }));
await readsThePlayersPosition(overStdio);
await fetchesACallThatOutlastedItsTimeout(overStdio);
await keepsIdsThatJavaScriptCannotCount(overStdio);
await overStdio.close();

for (const options of [{}, { versionNegotiation: { mode: "auto" } }]) {
  const overHttp = new ModernClient(identity, options);
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await overHttp.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  await readsThePlayersPosition(overHttp);
  await overHttp.close();
}
