import * as settings from "../../survey/subjects/settings.js";
import { atHome, entry, type Job, outputOf } from "../job.js";

export const mail: Job[] = [
  {
    name: "draft",
    app: "Thunderbird",
    task: "In Thunderbird, save a draft to bo@example.invalid, with the subject Lunch and the text: Is noon fine?",
    files: {
      ...settings.thunderbird,
      ...entry("thunderbird", "Thunderbird", `env GNOME_ACCESSIBILITY=1 thunderbird --profile ${atHome("profile")}`),
    },
    async work(agent) {
      await agent.run(
        ["open", { app: "thunderbird", timeoutMs: 120_000 }, /Thunderbird/],
        ["key", { chord: "ctrl+n" }, /"Subject/],
      );
      await agent.run(
        ["type", { into: agent.ref(/(textbox|combobox) "To/), text: "bo@example.invalid" }, /bo@example/],
        ["type", { into: agent.ref(/textbox "Subject/), text: "Lunch" }, /= "Lunch"/],
        ["key", { chord: "Tab" }, /body/i],
        ["type", { text: "Is noon fine?" }, /= "Is noon fine\?"/],
        ["key", { chord: "ctrl+s" }, /Drafts|saved|Copy/],
      );
    },
    async isDone(lab) {
      const drafts = await outputOf(lab, "cat profile/Mail/*/Drafts");
      return [/^To: .*bo@example\.invalid/m, /^Subject: Lunch/m, /Is noon fine\?/].every((part) => part.test(drafts));
    },
  },
];
