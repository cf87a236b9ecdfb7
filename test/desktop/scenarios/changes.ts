import { expect } from "vitest";
import { allToolkits, browsers, type Scenario } from "../harness/scenario.js";
import { button, control, green, red, row } from "../harness/widgets.js";

const like = (fields: object) => expect.objectContaining(fields);
const appears = ({ changes }) =>
  changes.flatMap(({ kind, element, with: others = [] }) =>
    kind === "appeared" || kind === "opened" ? [element ?? [], others].flat() : [],
  );

export const changes: Scenario[] = [
  {
    name: "an act tells of a dialog with its controls, of a field's text and of a box that is ticked, but not of a password",
    desktops: ["sway"],
    toolkits: allToolkits,
    async run(bench) {
      const { desktop } = bench;
      const children = [
        { type: "entry", id: "Name", label: "Name" },
        { type: "entry", id: "PIN", label: "PIN", password: true },
        { type: "checkbox", id: "Keep", label: "Keep" },
        { type: "button", id: "Done", label: "Done", closes: true },
      ] as const;
      const opens = { title: "Details", modal: false, root: { type: "column", children: [...children] } } as const;
      await bench.show([row(control("button", "Edit", red, { opens }), button("Dead", green))]);
      await bench.element('button "Edit"');

      const opened = await desktop.click('button "Edit"');
      expect(opened.effect).toBe("confirmed");
      const refOf = (name: string) => appears(opened).find((each) => each.name === name && each.role !== "label")?.ref;
      expect(["Name", "PIN", "Keep", "Done"].map(refOf), JSON.stringify(opened.changes)).not.toContain(undefined);

      const ticked = await desktop.click(refOf("Keep"));
      expect(ticked.element?.states).toContain("checked");
      expect(ticked.changes).toContainEqual(like({ kind: "changed", element: like({ name: "Keep" }) }));

      await desktop.type("52", { into: refOf("Name") });
      expect(await desktop.key("8")).toMatchObject({ effect: "confirmed", element: { value: "528" } });

      await desktop.type("hunter", { into: refOf("PIN") });
      const { changes: told } = await desktop.key("2");
      expect(JSON.stringify(told)).not.toMatch(/hunter|•|●|"PIN"/);

      const closed = await desktop.click(refOf("Done"));
      expect(closed.effect).toBe("confirmed");
      expect(closed.changes).toContainEqual(like({ kind: expect.stringMatching(/went|closed/) }));
    },
  },
  {
    name: "a page's new text is told, and its ticker is not",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      const start = `let n = 0; const timer = setInterval(() => window.ticker ? ticker.textContent = 'tick ' + ++n : clearInterval(timer), 400)`;
      const html = `<p id=ticker></p><p id=note>Ready</p><button>Dead</button>
        <button onclick="note.textContent = 'Saved'">Save</button><img src="" alt="" onerror="${start}">`;
      await bench.show([{ type: "html", html }]);
      await bench.until("the ticker to have run", async () =>
        (await bench.desktop.extract("paragraph")).texts.some((text) => Number(text.slice("tick ".length)) > 6),
      );
      for (let round = 0; round < 3; round++)
        expect(await bench.desktop.click('button "Dead"')).toMatchObject({ effect: "unverified" });
      const saved = await bench.desktop.click('button "Save"');
      expect(saved.effect).toBe("confirmed");
      expect(JSON.stringify(saved.changes)).toContain("Saved");
      expect(JSON.stringify(saved.changes)).not.toContain("tick");
    },
  },
];
