// Bundles app/ into bundle/, which is committed so that users need no Node.js. With --check it only compares the two.

import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";

const root = join(import.meta.dirname, "../../..");
const read = (path) => readFileSync(path, "utf8");
const project = JSON.parse(read(join(root, "package.json")));

const { outputFiles, metafile } = buildSync({
  absWorkingDir: root,
  entryPoints: ["main.tsx", "styles/index.css"].map((name) => ({
    in: join(import.meta.dirname, "app", name),
    out: "report",
  })),
  outdir: join(import.meta.dirname, "bundle"),
  bundle: true,
  format: "esm",
  target: "es2024",
  minify: true,
  lineLimit: 200,
  metafile: true,
  write: false,
});

/** A library's licence. Its version must be pinned, since there is no lock file to keep the bundle reproducible. */
function licenceOf(name) {
  const folder = join(root, "node_modules", name);
  const { version } = JSON.parse(read(join(folder, "package.json")));
  if ((project.dependencies[name] ?? project.overrides[name]) !== version) {
    throw new Error(`The bundle holds ${name} ${version}. Pin that version under "overrides" in package.json.`);
  }
  return `${name} ${version}\n\n${read(globSync(join(folder, "LICENSE*"))[0]).trim()}`;
}

// The licences head the script, so that they travel with every copy of a report.
const sources = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
const libraries = new Set(sources.flatMap((path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []));
const notices = ["commfind, GPL-3.0-or-later. It includes these libraries.", ...[...libraries].sort().map(licenceOf)];

for (const { path, text } of outputFiles) {
  const content = path.endsWith(".js") ? `/*!\n${notices.join("\n\n---\n")}\n*/\n${text}`.replaceAll("\r", "") : text;
  if (!process.argv.includes("--check")) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  } else if (read(path) !== content) {
    console.error(`${path} is out of date. Run "npm run build" and commit the result.`);
    process.exitCode = 1;
  }
}
