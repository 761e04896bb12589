import { posix } from "node:path";
import type { Ecosystem } from "../ecosystem.ts";
import { shellWord } from "../folder.ts";

const LINT_SETTINGS = ["yml", "yaml", "toml", "json"].map((extension) => `.golangci.${extension}`);
const OWN_FILES = "find . -name '*.go' ! -path './.*' ! -path '*/vendor/*' ! -path '*/testdata/*'";

export const go: Ecosystem = {
  programs: /\b(go (test|vet|build)|gofmt|gofumpt|golangci.lint|gotestsum|staticcheck)\b|\$[({]GO/,

  recognise(folder) {
    if (!folder.has("go.mod", "go.work")) return undefined;
    // `./...` stops at the edge of a module, so each module of a workspace is named.
    const used = [...folder.read("go.work").matchAll(/^\s*(?:use\s+)?(\.[^\s)]*)/gm)];
    const modules = used.length > 0 ? used.map(([, path = ""]) => posix.normalize(`${path}/.`)) : ["."];
    const packages = modules.map((path) => shellWord(path === "." ? "./..." : `./${path}/...`)).join(" ");
    const apart = folder
      .find(/\/go\.mod$/)
      .map((file) => posix.dirname(file))
      .filter((path) => !modules.includes(path) && !/(^|\/)(_|testdata|examples?\b)/.test(path));

    const hasOthersFiles = folder.has("vendor/") || folder.find(/(^|\/)testdata\/.*\.go$/).length > 0;
    const list = hasOthersFiles ? `${OWN_FILES} -exec gofmt -l {} +` : "gofmt -l .";
    const golangci = used.length > 0 ? `golangci-lint run ${packages}` : "golangci-lint run";
    const commands = {
      test: `go test ${packages}`,
      lint: folder.has(...LINT_SETTINGS) ? golangci : `go vet ${packages}`,
      // gofmt exits with 0 whatever it lists.
      format_check: `unformatted=$(${list}) && echo "$unformatted" && test -z "$unformatted"`,
      setup: folder.has("go.sum", "go.work.sum") && !folder.has("vendor/") ? "go mod download" : undefined,
    };
    const notes = apart.length > 0 ? [`\`go test\` does not reach the separate modules in ${apart.join(", ")}.`] : [];
    return { kind: "Go", commands, notes };
  },
};
