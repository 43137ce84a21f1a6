import { setTimeout } from "node:timers/promises";
import type { Command, OptionValues } from "commander";
import { addOption, type Terminal, wholeNumber } from "./terminal.ts";
import { watchJob } from "./watch.ts";

/** `train` and `schedules set` describe a job in the same words. */
function describingJob(command: Command): Command {
  return command.argument("<model>").argument("<corpora...>", "each as name or name:weight")
    .option("-t, --task <task>", "the task", "graph-to-text")
    .option("--validation <corpus>", "validate on this, in place of the held-out split")
    .option("--base <model>", "continue from this model")
    .option("--seed <seed>", "the seed", wholeNumber)
    .option("--promote <when>", "gate, always or never")
    .option("-o, --option <name=value>", "such as max_steps=500; may be repeated", addOption);
}

function jobRequest(model: string, names: string[], flags: OptionValues) {
  const { task, validation, base, seed, promote, option: options } = flags;
  const corpora = names.map((text) => {
    const [name, weight = 1] = text.split(":");
    return { name, weight: Number(weight) };
  });
  return { task, model, corpora, validation, base, seed, promote, options };
}

export function trainingCommands(terminal: Terminal): void {
  const { program } = terminal;

  describingJob(program.command("train").description("train a new version of a model"))
    .option("--no-wait", "print the job's id and return")
    .action(async (model: string, corpora: string[], flags) => {
      const job = await terminal.client.train(jobRequest(model, corpora, flags));
      await watchJob(terminal, job, flags.wait);
    });

  program.command("evaluate <model> <corpus>").description("score a model on a corpus")
    .option("--split <split>", "all or validation")
    .option("--no-wait", "print the job's id and return")
    .action(async (model: string, corpus: string, { split, wait }) => {
      await watchJob(terminal, await terminal.client.evaluate(model, { corpus, split }), wait);
    });

  program.command("tick").description("fire due schedules and run slices")
    .option("--budget <ms>", "the time for each slice", wholeNumber)
    .option("--until-idle", "run every slice from here, and return when none is pending")
    .action(async ({ budget, untilIdle }) => {
      for (;;) {
        const result = await terminal.client.tick({ budget_ms: budget, chain: !untilIdle });
        if (!untilIdle || !result.pending) return terminal.show(result);
        if (!result.worked) await setTimeout(250);
      }
    });

  jobCommands(terminal);
  scheduleCommands(terminal);
}

function jobCommands(terminal: Terminal): void {
  const jobs = terminal.program.command("jobs").description("list, watch and control jobs");
  jobs.command("list", { isDefault: true }).description("newest first").action(() =>
    terminal.list((page) => terminal.client.jobs(page), [
      "id",
      "kind",
      "model",
      "status",
      "progress",
    ])
  );
  jobs.command("show <id>").description("its status and metrics").action(async (id) =>
    terminal.show(await terminal.client.job(id))
  );
  jobs.command("watch <id>").description("show a progress bar until it ends").action(async (id) =>
    watchJob(terminal, await terminal.client.job(id))
  );
  jobs.command("events <id>").description("print events until the job ends").action(async (id) => {
    for await (const event of terminal.client.follow(id)) console.log(JSON.stringify(event));
  });
  for (const action of ["pause", "resume", "cancel"] as const) {
    jobs.command(`${action} <id>`).description(`${action} it at once`).action(async (id) => {
      const job = await terminal.client.control(id, action);
      terminal.show(job, `Job ${id} is ${job.status}.`);
    });
  }
  jobs.command("delete <id>").description("a finished job and its events").action((id) =>
    terminal.client.delete("jobs", id)
  );
}

function scheduleCommands(terminal: Terminal): void {
  const schedules = terminal.program.command("schedules").description("train as examples arrive");
  schedules.command("list", { isDefault: true }).description("with when each is next due").action(
    () =>
      terminal.list(
        (page) => terminal.client.schedules(page),
        ["name", "cron", "model", "next_run_at", "last_result"],
      ),
  );
  schedules.command("show <name>").description("its job and its last result")
    .action(async (name: string) => terminal.show(await terminal.client.schedule(name)));
  describingJob(schedules.command("set <name> <cron>").description("create or replace one"))
    .option("--timezone <name>", "such as Asia/Seoul; UTC by default")
    .option("--min-new <count>", "new examples needed to start a job", wholeNumber)
    .action(async (name: string, cron: string, model: string, corpora: string[], flags) => {
      const when = { cron, timezone: flags.timezone, min_new_examples: flags.minNew };
      const job = jobRequest(model, corpora, flags);
      const schedule = await terminal.client.schedule(name, { ...job, ...when });
      terminal.show(schedule, `${name} is next due at ${schedule.next_run_at}.`);
    });
  schedules.command("run <name>").description("run it now, if any example is new")
    .action(async (name: string) => {
      const schedule = await terminal.client.runSchedule(name);
      terminal.show(schedule, `${name}: ${schedule.last_result}`);
    });
  schedules.command("delete <name>").description("its jobs and models stay").action((name) =>
    terminal.client.delete("schedules", name)
  );
}
