import { expect } from "vitest";
import { pointIn } from "../harness/picture.js";
import { browsers, type Scenario } from "../harness/scenario.js";
import { running } from "../harness/scripts.js";
import { blue, button, clicked, control, green, html, red } from "../harness/widgets.js";

const report = (id: string) => `witness({ event: 'click', id: ${id} })`;

export const pages: Scenario[] = [
  {
    name: "a tab or a line end in a field's text reaches no other control",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      const rich =
        "<div contenteditable role=textbox aria-multiline=true aria-label=Rich style='white-space: pre-wrap'></div>";
      await bench.show([
        html(
          `<textarea aria-label=Body></textarea><button data-witness=Send>Send</button><input aria-label=Name>${rich}`,
        ),
      ]);
      const { desktop } = bench;
      for (const [name, text] of [
        ["Body", "a\tb c\n  d"],
        ["Name", "a\tb c"],
      ]) {
        const result = await desktop.act("set-value", `textbox "${name}"`, text);
        expect(result).toMatchObject({ effect: "confirmed", warnings: [] });
        expect(await bench.element(`textbox "${name}"`)).toMatchObject({ value: text });
      }
      await desktop.type("a\tb c", { into: 'textbox "Rich"' });
      await desktop.wait('textbox "Rich"', { text: "a b c" });
      expect(await bench.log()).toEqual([]);
    },
  },
  {
    name: "a ref keeps to its person when a list or a table writes other names into its rows",
    desktops: ["sway"],
    toolkits: browsers,
    async run(bench) {
      const remove = (name: string) =>
        `<button onclick="${report("this.closest('li, tr').querySelector('b').textContent")}">${name}</button>`;
      const write = (names: string) =>
        `document.querySelectorAll('b').forEach((each, at) => each.textContent = '${names}'.split(' ')[at % 3])`;
      const people = (row: (name: string) => string) =>
        ["Ann", "Bob", "Cy"].map((name) => row(`<b>${name}</b>`)).join("");
      await bench.show([
        html(`<div><button onclick="${write("New Ann Bob")}">Shift</button><button onclick="${write("Di Erin Flo")}">Turn</button>
          <ul>${people((name) => `<li>${name} ${remove("Delete")}`)}</ul>
          <table border=1><tr><th>Name<th>Act${people((name) => `<tr><td>${name}<td>${remove("Remove")}`)}</table></div>`),
      ]);
      const { desktop } = bench;
      await desktop.wait('button "Remove":nth(3)');
      const refs = [await bench.element('button "Delete":nth(2)'), await bench.element('button "Remove":nth(2)')].map(
        ({ ref }) => ref,
      );
      await desktop.click('button "Shift"');
      await desktop.wait('table text "New"');
      for (const ref of refs) await desktop.click(ref);
      await desktop.click('button "Turn"');
      await desktop.wait('table text "Erin"');
      for (const ref of refs) await expect(desktop.click(ref)).rejects.toMatchObject({ kind: "stale_ref", sent: "no" });
      expect(await bench.log()).toEqual([clicked("Bob"), clicked("Bob")]);
    },
  },
  {
    name: "a nested item of jQuery UI's menu is clicked as a person would",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const files = ["jquery/jquery.min.js", "jquery-ui/jquery-ui.min.js", "jquery-ui/themes/base/jquery-ui.min.css"];
      const [jquery, ui, css] = await Promise.all(
        files.map((file) => bench.lab.readFile(`/usr/share/javascript/${file}`)),
      );
      const item = (name: string, inner = "") => `<li><div>${name}</div>${inner && `<ul>${inner}</ul>`}</li>`;
      const start = `$('#menu').menu({ select: (_, { item }) => ${report("item.children('div').text()")} })`;
      await bench.show([
        html(`<style>${css}</style><ul id=menu style="width:120px">${item("Books")}${item("Music", item("Rock") + item("Jazz"))}</ul>
          ${running(`${jquery};\n${ui};\n${start}`)}`),
      ]);
      await bench.desktop.move('menuitem "Music"');
      expect(await bench.desktop.click('menuitem "Jazz"')).toMatchObject({ route: "raw", reason: "needs_hover" });
      expect(await bench.log()).toEqual([clicked("Jazz")]);
    },
  },
  {
    name: "an item that hangs out of its menu is hit on its words, and not the button beneath it",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const item = `<div role=menuitem onclick="${report("'Jazz'")}"
        style="position:absolute;left:200px;width:60px;height:40px;text-align:center;background:${red}"><b>Jazz Jazz<br>Jazz</b></div>`;
      await bench.show([
        html(`<div style="position:relative"><div role=menu style="width:100px;height:40px">${item}</div>
          <button onclick="${report("'Beneath'")}" style="margin:-40px 0 0 120px;display:block;width:200px;height:40px">Beneath</button></div>`),
      ]);
      const { point } = await bench.element("menuitem");
      await bench.see([red]);
      expect((await bench.desktop.at(`${point.x},${point.y}`)).element).toMatchObject({ role: "menuitem" });
      await bench.desktop.click(`${point.x},${point.y}`);
      expect(await bench.log()).toEqual([clicked("Jazz")]);
    },
  },
  {
    name: "a click on some words lands on them",
    desktops: ["sway"],
    toolkits: browsers,
    scale: 1.25,
    async run(bench) {
      const names = ["🙂 Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel"];
      const lines = names.map((name) => `<span style="padding-right:200px">Order ${name}</span><br>`).join("");
      await bench.show([
        html(`<p style="line-height:24px" onclick="${report("event.target.textContent")}">${lines}</p>`),
      ]);
      for (const name of ["Bravo", "Golf"]) await bench.desktop.click(`text "Order ${name}"`);
      expect(await bench.log()).toEqual([clicked("Order Bravo"), clicked("Order Golf")]);
    },
  },
  {
    name: "a click on some words of a text view puts the caret in them",
    desktops: ["sway"],
    toolkits: ["gtk3", "gtk4", "qt"],
    async run(bench) {
      await bench.show([
        control("textview", "Notes", blue, { text: "one 🙂\ntwo zebras here\nthree", width: 400, height: 200 }),
      ]);
      await bench.desktop.click('text "zebras"');
      await bench.desktop.type("#");
      expect((await bench.element('textbox "Notes"')).value).toMatch(/\ntwo z[ebr]+#[bra]+s here\n/);
    },
  },
  {
    name: "a list that is drawn anew ten times a second gets each click once, and has not gone",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      // It holds still under a pressed button, or no mouse could click it.
      const draw = `window.list?.matches(':active') || window.list?.replaceChildren(...['Ann', 'Bob', 'Cy'].map((name) => {
        const row = document.createElement('li');
        row.append(Object.assign(document.createElement('button'), { textContent: 'Delete ' + name, onclick: () => ${report("name")} }));
        return row;
      }))`;
      const start = `const timer = setInterval(() => window.list ? ${draw} : clearInterval(timer), 100)`;
      await bench.show([html(`<ul id=list></ul>${running(start)}`)]);
      const { desktop } = bench;
      const target = 'button "Delete Bob"';
      await bench.until("the redraws to be noticed", async () => (await desktop.at(target)).reason === "redrawn");
      for (let round = 0; round < 5; round++) {
        expect(await desktop.click(target)).toMatchObject({ effect: "unverified" });
        await expect(desktop.wait(target, { until: "gone", timeoutMs: 300 })).rejects.toMatchObject({
          kind: "timeout",
        });
      }
      expect(await bench.log()).toEqual(Array(5).fill(clicked("Bob")));
    },
  },
  {
    name: "a page's clock does not confirm a click on a canvas that does nothing",
    desktops: ["sway"],
    toolkits: ["chromium"],
    async run(bench) {
      const start =
        "const timer = setInterval(() => window.clock ? clock.textContent = new Date().toISOString().slice(11, 19) : clearInterval(timer), 1000)";
      await bench.show([
        html(
          `<canvas role=img aria-label=Board style="background:${green}"></canvas><p id=clock></p>${running(start)}`,
        ),
      ]);
      await bench.desktop.wait("paragraph", { text: ":" });
      for (let round = 0; round < 4; round++)
        expect(await bench.desktop.click('image "Board"', { verify: true })).toMatchObject({ effect: "unverified" });
    },
  },
  {
    name: "a notification over a button gets the click",
    desktops: ["sway"],
    toolkits: ["qt"],
    async run(bench) {
      await bench.show([button("Save", red)]);
      const { desktop, lab } = bench;
      const box = await bench.expectBox('button "Save"', red);
      const place = [
        "--anchor=top-left",
        `--outer-margin=${box.y - 10},0,0,${box.x - 10}`,
        "--margin=0",
        "--padding=30",
      ];
      const daemon = await lab.start("mako", [...place, `--background-color=${blue}`]);
      try {
        await lab.run("gdbus", ["wait", "--session", "--timeout=30", "org.freedesktop.Notifications"]);
        await lab.run("notify-send", ["Mail"]);
        await bench.see([blue]);
        expect(await desktop.click(pointIn(box))).toMatchObject({ route: "raw", reason: "layer_above" });
        await bench.expectBox('button "Save"', red);
        expect(await bench.log()).toEqual([]);
        expect(await desktop.click(pointIn(box))).toMatchObject({ route: "action" });
      } finally {
        await daemon.stop();
      }
    },
  },
];
