"""Just enough of the Language Server Protocol to drive a real server over stdio."""

import json
import subprocess
import threading

# With its schema store on, yaml-language-server would fetch a catalogue from the internet.
SETTINGS = {
    "yaml": {"schemaStore": {"enable": False}, "validate": True, "hover": True, "completion": True}
}
PATIENCE = 120  # seconds, after which a silent server is ended so that the test fails


class Client:
    def __init__(self, command, folder):
        self.folder = folder
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.watchdog = threading.Timer(PATIENCE, self.process.kill)
        self.watchdog.start()
        self.last_id = 0
        capabilities = {"workspace": {"configuration": True}}
        self.request("initialize", {"rootUri": folder.as_uri(), "capabilities": capabilities})
        self.send(method="initialized", params={})

    def close(self):
        self.watchdog.cancel()
        self.process.kill()
        self.process.communicate()

    def open(self, name, text, language="yaml"):
        """Opens a document, and gives its diagnostics."""
        uri = (self.folder / name).as_uri()
        document = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})
        published = self.receive(
            lambda message: (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"]["uri"] == uri
            )
        )
        return published["params"]["diagnostics"]

    def at(self, feature, name, line, character):
        """Asks for `hover` or `completion` at a position, counted from 0."""
        document = {"uri": (self.folder / name).as_uri()}
        position = {"line": line, "character": character}
        return self.request(
            f"textDocument/{feature}", {"textDocument": document, "position": position}
        )

    def request(self, method, params):
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        answer = self.receive(lambda got: "method" not in got and got["id"] == self.last_id)
        return answer["result"]

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self, is_wanted):
        """Reads up to a wanted message, and answers the server's own requests on the way."""
        while True:
            header = self.process.stdout.readline()
            assert header, "the language server stopped"
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(int(header.split(b":")[1])))
            if "method" in message and "id" in message:
                asked = message["params"].get("items", [])
                self.send(id=message["id"], result=[SETTINGS.get(i["section"]) for i in asked])
            if is_wanted(message):
                return message
