import { expect, onTestFinished } from "vitest";
import { inside, type Lab } from "../../../../scripts/lab/index.js";
import { Picture } from "../../harness/picture.js";
import type { Hands, Point } from "./journey.js";

const task = "Fill in the form";
const farewell = "The form is sent.";
const pictureOf = (base64: string) => Picture.of(Buffer.from(base64, "base64"));

/** Runs a loop from `examples/`, whose vendor's SDK talks to the test. */
async function runExample(lab: Lab, name: string) {
  const server = await lab.start("node", [`${inside.checkout}/test/desktop/scenarios/agents/model-server.js`]);
  onTestFinished(() => server.stop());
  const url = `http://127.0.0.1:${await server.waitForLine(Boolean)}`;
  const env = {
    ...{ ANTHROPIC_BASE_URL: url, OPENAI_BASE_URL: url, GOOGLE_GEMINI_BASE_URL: url },
    ...{ ANTHROPIC_API_KEY: "none", OPENAI_API_KEY: "none", GEMINI_API_KEY: "none" },
  };
  const words = [`${inside.checkout}/examples/${name}.ts`, task, "--unattended"];
  const loop = await lab.start(`${inside.checkout}/node_modules/.bin/tsx`, words, { env });
  onTestFinished(() => loop.stop());

  let requests = 0;
  async function request() {
    const line = await server.waitForLine(Boolean, { from: ++requests }).catch((cause) => {
      throw new Error(`The loop sent no request.\n${loop.stderr}`, { cause });
    });
    return JSON.parse(line).body;
  }
  const answer = (body: object) => server.write(`${JSON.stringify(body)}\n`);
  return {
    opening: await request(),
    reply: (body: object) => answer(body).then(request),
    async end(body: object) {
      await answer(body);
      expect([await loop.waitForExit(), loop.lines], loop.stderr).toEqual([0, [farewell]]);
    },
  };
}

export type ScriptedModel = (lab: Lab) => Promise<Hands & { end(): Promise<void> }>;

export const claude: ScriptedModel = async (lab) => {
  const { opening, reply, end } = await runExample(lab, "claude");
  expect(opening).toMatchObject({ tools: [{ type: "computer_toolset_20260801" }], messages: [{ content: task }] });
  let calls = 0;
  async function use(name: string, input: object = {}) {
    const id = `toolu_${++calls}`;
    const { messages } = await reply({ content: [{ type: "tool_use", id, name, toolset_name: "computer", input }] });
    const { content } = messages.at(-1);
    expect(content).toEqual([
      { type: "tool_result", tool_use_id: id, toolset_name: "computer", content: [expect.anything()] },
    ]);
    return content[0].content[0];
  }
  return {
    look: async () => pictureOf((await use("screenshot")).source.data),
    click: (coordinate) => use("left_click", { coordinate }),
    type: (text) => use("type", { text }),
    drag: (from, to) => use("left_click_drag", { start_coordinate: from, coordinate: to }),
    scrollDown: (at, notches) => use("scroll", { coordinate: at, scroll_direction: "down", scroll_amount: notches }),
    end: () => end({ content: [{ type: "text", text: farewell }] }),
  };
};

export const openai: ScriptedModel = async (lab) => {
  const { opening, reply, end } = await runExample(lab, "openai");
  expect(opening).toMatchObject({ tools: [{ type: "computer" }], input: task });
  let calls = 0;
  async function use(action: object) {
    const id = `call_${++calls}`;
    const call = { type: "computer_call", id, call_id: id, pending_safety_checks: [], actions: [action] };
    const { input } = await reply({ object: "response", id: `resp_${calls}`, output: [call] });
    expect(input).toMatchObject([
      { type: "computer_call_output", call_id: id, output: { type: "computer_screenshot" } },
    ]);
    return input[0].output.image_url;
  }
  const place = ([x, y]: Point) => ({ x, y });
  const last = { type: "message", content: [{ type: "output_text", text: farewell }] };
  return {
    look: async () => pictureOf((await use({ type: "screenshot" })).replace("data:image/png;base64,", "")),
    click: (at) => use({ type: "click", button: "left", ...place(at) }),
    type: (text) => use({ type: "type", text }),
    drag: (from, to) => use({ type: "drag", path: [from, to].map(place) }),
    scrollDown: (at, notches) => use({ type: "scroll", ...place(at), scroll_x: 0, scroll_y: notches * 100 }),
    end: () => end({ object: "response", output: [last] }),
  };
};

export const gemini: ScriptedModel = async (lab) => {
  const { opening, reply, end } = await runExample(lab, "gemini");
  expect(opening).toMatchObject({ tools: [{ computerUse: { environment: "ENVIRONMENT_DESKTOP" } }] });
  const saying = (part: object) => ({ candidates: [{ content: { role: "model", parts: [part] } }] });
  async function use(name: string, args: object = {}) {
    const { parts } = (await reply(saying({ functionCall: { name, args } }))).contents.at(-1);
    expect(parts).toEqual([
      { functionResponse: { name, response: { url: expect.any(String) }, parts: [expect.anything()] } },
    ]);
    return parts[0].functionResponse.parts[0].inlineData.data;
  }
  let seen: Picture;
  const place = ([x, y]: Point, prefix = "") => ({
    [`${prefix}x`]: Math.round((x / seen.width) * 1000),
    [`${prefix}y`]: Math.round((y / seen.height) * 1000),
  });
  return {
    look: async () => (seen = await pictureOf(await use("take_screenshot"))),
    click: (at) => use("click", place(at)),
    type: (text) => use("type", { text }),
    drag: (from, to) => use("drag_and_drop", { ...place(from, "start_"), ...place(to, "end_") }),
    scrollDown: (at, notches) => use("scroll", { ...place(at), direction: "down", magnitude_in_pixels: notches * 100 }),
    end: () => end(saying({ text: farewell })),
  };
};
