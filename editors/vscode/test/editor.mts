// Usage: editor.mts VSIX FOLDER CHROMIUM
// Installs the extension into the code-server on PATH, and uses it in a browser as a person would.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { chromium, errors, type Locator, type Page } from "playwright-core";

const [vsix, folder, executablePath] = process.argv.slice(2);
assert(vsix && folder && executablePath);
const project = `${folder}/project`;

async function addressIn(log: Readable): Promise<string> {
  for await (const line of createInterface(log)) {
    const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error("code-server ended before it listened");
}

const briefly = { timeout: 10_000 };

// For what a busy editor drops: a click while it renews its fixes, a change before it watches files.
async function repeatUntil(effect: Locator, action: () => Promise<void>): Promise<void> {
  for (let triesLeft = 12; !(await effect.isVisible()); triesLeft--) {
    try {
      await action();
      await effect.waitFor(briefly);
    } catch (error) {
      if (!(error instanceof errors.TimeoutError) || triesLeft === 1) throw error;
    }
  }
}

async function use(page: Page): Promise<void> {
  const text = (wanted: RegExp) => page.getByText(wanted).first();
  await page.getByRole("treeitem", { name: "forces.cu" }).click();
  await page.locator(".squiggly-warning").first().waitFor();
  await page.keyboard.press("Control+Shift+M");
  await text(/4 blocks of 512 threads.*sm_86/).waitFor();
  await text(/512\sthreads,\sat\smost/).waitFor();

  await repeatUntil(text(/No problems have been detected/), async () => {
    await page.keyboard.press("Escape");
    await page.locator(".view-lines").getByText("__global__").click(briefly);
    await page.locator(".monaco-editor [class*=lightbulb]:visible").first().click(briefly);
    // The menu takes no click until the pointer has moved over it.
    await text(/change to '3'/).hover({ ...briefly, force: true });
    await text(/change to '3'/).click(briefly);
  });

  // A mistake that is typed, and not saved.
  await page.locator(".view-lines").getByText("__global__").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("void more() { forces<<<1, 1024>>>(); }");
  await text(/block of 1024 threads exceeds the 512/).waitFor();

  // A configuration that another program changes.
  await repeatUntil(text(/3 blocks of 512 threads.*sm_75/), () =>
    writeFile(`${project}/.launchlint.yaml`, "targets: [sm_75]\n"),
  );
}

mkdirSync(project, { recursive: true });
writeFileSync(`${project}/.launchlint.yaml`, "targets: [sm_86]\n");
writeFileSync(
  `${project}/forces.cu`,
  "__global__ void __launch_bounds__(512, 4) forces() {}\nvoid run() { forces<<<8, 512>>>(); }\n",
);
mkdirSync(`${folder}/data/User`, { recursive: true });
writeFileSync(
  `${folder}/data/User/settings.json`,
  JSON.stringify({
    "chat.disableAIFeatures": true,
    "files.autoSave": "off",
    "telemetry.telemetryLevel": "off",
    "workbench.startupEditor": "none",
  }),
);

const places = [
  `--user-data-dir=${folder}/data`,
  `--extensions-dir=${folder}/extensions`,
  `--config=${folder}/code-server.yaml`,
];
const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
execFileSync("code-server", [...places, `--install-extension=${vsix}`], { env, stdio: "inherit" });
const offline = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
const server = spawn("code-server", [...places, ...offline, "--auth=none", "--bind-addr=127.0.0.1:0"], {
  env,
  detached: true,
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const address = await addressIn(server.stdout);
  server.stdout.resume();
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.route((url) => url.origin !== address, (route) => route.abort());
  await page.goto(`${address}/?${new URLSearchParams({ folder: project }).toString()}`);
  try {
    await use(page);
  } finally {
    await page.screenshot({ path: `${folder}/editor.png` });
    await browser.close();
  }
} finally {
  // The extension host and the language server are in its group.
  if (server.pid) process.kill(-server.pid, "SIGKILL");
}
