import { documents } from "../../survey/subjects/settings.js";
import { uriOf, type Job, outputOf } from "../job.js";

const orchard = uriOf("Orchard");

export const files: Job[] = [
  {
    name: "file-away",
    app: "Files",
    task: "With Files, make a folder Fruit in ~/Orchard, and move pears.txt into it.",
    files: documents,
    async work(agent) {
      await agent.run(
        ["open", { app: "org.gnome.Nautilus", uri: orchard }, /Orchard/],
        ["key", { chord: "ctrl+shift+n" }, /textbox "Folder Name".*focused/],
      );
      await agent.run(
        ["type", { text: "Fruit" }, /= "Fruit"/],
        ["click", { target: 'button "Create"' }, /cell "Fruit/],
        ["click", { target: 'cell "pears.txt"' }, /selected/],
        ["key", { chord: "ctrl+x" }, /cell "pears\.txt/],
        ["click", { target: 'cell "Fruit"', count: 2 }, /window \S+ "Fruit"/],
        ["key", { chord: "ctrl+v" }, /cell "pears\.txt/],
      );
    },
    isDone: async (lab) => (await outputOf(lab, "find Orchard -name pears.txt")) === "Orchard/Fruit/pears.txt\n",
  },
  {
    name: "rename",
    app: "Thunar",
    task: "With Thunar, rename plums.txt in ~/Orchard to damsons.txt.",
    files: documents,
    async work(agent) {
      await agent.run(
        ["open", { app: "thunar", uri: orchard }, /Orchard/],
        ["type", { text: "plums" }, /plums/],
        ["key", { chord: "Escape" }, /confirmed/],
        ["key", { chord: "F2" }, /= "plums\.txt"/],
      );
      await agent.run(
        ["type", { text: "damsons.txt", replace: true }, /= "damsons\.txt"/],
        ["click", { target: 'button "Rename"' }, { gone: "Rename" }],
      );
    },
    isDone: async (lab) =>
      (await outputOf(lab, "cat Orchard/plums.txt Orchard/damsons.txt")) === "plums.txt\n" &&
      (await outputOf(lab, "ls Orchard")).includes("damsons"),
  },
];
