import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const languages = ["cuda-cpp", "cpp", "c", "hip"];
// What changes findings without being open. The server hears of saved buffers by itself.
const watched =
  "**/{.launchlint.yaml,.launchlint.yml,compile_commands.json,*.cuh,*.h,*.hpp,*baseline*.json}";

let client: LanguageClient | undefined;

function makeClient(
  context: vscode.ExtensionContext,
  fileEvents: vscode.FileSystemWatcher,
  outputChannel: vscode.OutputChannel,
): LanguageClient {
  const settings = vscode.workspace.getConfiguration("launchlint");
  const path = settings.get<string>("path", "");
  return new LanguageClient(
    "launchlint",
    {
      command: path === "" ? context.asAbsolutePath("bin/launchlint-clangd") : path,
      // Completion and the like are another extension's work.
      args: ["--no-clangd"],
    },
    {
      documentSelector: languages.map((language) => ({ scheme: "file", language })),
      initializationOptions: { compilationDatabasePath: settings.get<string>("buildFolder", "") },
      synchronize: { fileEvents },
      outputChannel,
    },
  );
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const watcher = vscode.workspace.createFileSystemWatcher(watched);
  const output = vscode.window.createOutputChannel("launchlint");
  let restarted = Promise.resolve();
  const restart = (): Promise<void> => {
    restarted = restarted
      .then(async () => {
        await deactivate();
        client = makeClient(context, watcher, output);
        await client.start();
      })
      // The client has told the user, and a corrected setting starts it again.
      .catch(() => undefined);
    return restarted;
  };
  context.subscriptions.push(
    watcher,
    output,
    vscode.commands.registerCommand("launchlint.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("launchlint")) void restart();
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
