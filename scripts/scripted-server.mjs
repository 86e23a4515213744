// An OpenAI-compatible server on loopback that answers as a script says, for the tests and the benchmark.
import { createServer } from "node:http";

const USAGE = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };

/**
 * `script` is given each request, with its `system` prompt and the user's `last` message, and may take its time. It
 * returns text, or `{json}`, `{calls: [[tool, input]]}`, `{status, headers, error}`, `{status, body}`,
 * `{status, raw}` or `{pieces, ending}`.
 */
export async function serve(script) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    let text = "";
    for await (const chunk of incoming) text += chunk;
    const body = JSON.parse(text);
    const last = body.messages.findLast(({ role }) => role === "user")?.content;
    const request = {
      ...body,
      system: body.messages[0].content,
      last,
      headers: incoming.headers,
      url: incoming.url,
      at: performance.now(),
    };
    requests.push(request);
    const answer = await script(request);
    const {
      status,
      headers,
      error,
      calls,
      json,
      pieces = [json ? JSON.stringify(json) : String(answer)],
      ending,
    } = answer;
    const finish = ending === "length" ? ending : "stop";
    if (status)
      return response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(answer.raw ?? JSON.stringify(answer.body ?? { error: { message: error ?? "no" } }));
    if (!body.stream) {
      const tool_calls = calls?.map(([name, input], i) => ({
        id: `c${i}`,
        type: "function",
        function: { name, arguments: JSON.stringify(input) },
      }));
      const choice = {
        index: 0,
        message: { role: "assistant", content: calls ? null : pieces.join(""), tool_calls },
        finish_reason: calls ? "tool_calls" : finish,
      };
      return response
        .writeHead(200, { "content-type": "application/json" })
        .end(JSON.stringify({ choices: [choice], usage: USAGE }));
    }
    const send = (choice) =>
      new Promise((resolve) => response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`, resolve));
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const piece of pieces) await send({ delta: { content: await piece } });
    if (ending === "reset") return response.destroy();
    if (ending !== "early") await send({ delta: {}, finish_reason: finish });
    response.end(ending === "early" ? "" : "data: [DONE]\n\n");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests, close };
}
