"""A small editor for tests and the benchmark: it speaks LSP to a server in a child process."""

from __future__ import annotations

import json
import queue
import subprocess
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Json = Any
PATIENCE_SECONDS = 120

MODERN: Json = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    }
}


class Editor:
    def __init__(
        self, command: Sequence[str], root: Path, capabilities: Json = MODERN, **params: Json
    ) -> None:
        self.server = subprocess.Popen(
            [*command, "--log=error", "--background-index=false"],
            cwd=root,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.messages: queue.Queue[Json] = queue.Queue()
        self.unread: list[Json] = []
        self.last_id = 0
        self.versions: dict[Path, int] = {}
        threading.Thread(target=self._read, daemon=True).start()
        params.update(rootUri=root.as_uri(), capabilities=capabilities)
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.notify("initialized", {})

    def _read(self) -> None:
        assert self.server.stdout
        with self.server.stdout as stream:
            while header := stream.readline():
                stream.readline()
                self.messages.put(json.loads(stream.read(int(header.split(b":")[1]))))
        self.messages.put(None)

    def send(self, **message: Json) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def wait_for(self, wanted: Callable[[Json], bool]) -> Json:
        """Takes the first message that is wanted, and leaves the others for later."""
        while not (found := next(filter(wanted, self.unread), None)):
            message = self.messages.get(timeout=PATIENCE_SECONDS)
            if message is None:
                raise EOFError(f"the server ended; unread: {self.unread}")
            self.unread.append(message)
        self.unread.remove(found)
        return found

    def notify(self, method: str, params: Json) -> None:
        self.send(method=method, params=params)

    def request(self, method: str, params: Json) -> Json:
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        return self.wait_for(lambda m: m.get("id") == self.last_id and "method" not in m)["result"]

    def ask(self, method: str, path: Path, **params: Json) -> Json:
        document = {"uri": path.as_uri()}
        return self.request(f"textDocument/{method}", {"textDocument": document, **params})

    def tell(self, method: str, path: Path, **document: Json) -> None:
        self.notify(f"textDocument/{method}", {"textDocument": {"uri": path.as_uri(), **document}})

    def open(self, path: Path, text: str | None = None) -> None:
        self.versions[path] = 1
        text = path.read_bytes().decode() if text is None else text
        self.tell("didOpen", path, languageId="cuda", version=1, text=text)

    def change(self, path: Path, *changes: Json) -> None:
        self.versions[path] += 1
        document = {"uri": path.as_uri(), "version": self.versions[path]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def diagnostics(self, path: Path, until: Callable[[Json], bool] = lambda _: True) -> Json:
        """The next list for the buffer's present text that satisfies `until`."""

        def wanted(message: Json) -> bool:
            params = message.get("params", {})
            return (
                message.get("method") == "textDocument/publishDiagnostics"
                and params["uri"] == path.as_uri()
                and params.get("version") == self.versions.get(path)
                and until(params["diagnostics"])
            )

        return self.wait_for(wanted)["params"]["diagnostics"]

    def close(self, path: Path) -> None:
        del self.versions[path]
        self.tell("didClose", path)

    def quit(self) -> int:
        assert self.server.stdin
        self.request("shutdown", None)
        self.notify("exit", None)
        self.server.stdin.close()
        return self.server.wait(PATIENCE_SECONDS)
