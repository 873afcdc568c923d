// Bundles src/ into dist/, for the server. The build runs it in its own folder, on a copy of src/.
// Given a folder, it bundles the static site into that.
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const Z3 = "node_modules/z3-solver";

const site = process.argv[2];
const outdir = site ?? "dist";
const { metafile } = await build({
  entryPoints: [
    { in: site ? "src/site/main.ts" : "src/main.ts", out: "playground" },
    ...(site ? [{ in: "src/site/worker.ts", out: "worker" }] : []),
    { in: "src/style/page.css", out: "playground" },
  ],
  outdir,
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  banner: { js: "/* The licences of the packages in this file are in licences.txt */" },
  metafile: true,
  logLevel: "warning",
});
for (const name of ["index.html", "icon.svg"]) copyFileSync(`src/${name}`, `${outdir}/${name}`);

const folders = Object.keys(metafile.inputs).flatMap(
  (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
);
if (site) {
  copyFileSync(`${Z3}/build/z3-built.js`, `${site}/z3.js`);
  // Some hosts compress nothing, and some refuse a file of 40 MB.
  writeFileSync(`${site}/z3.bin`, gzipSync(readFileSync(`${Z3}/build/z3-built.wasm`)));
  folders.push(Z3);
}
const notices = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as {
    name: string;
    version: string;
  };
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled, but has no licence file`);
  return `==== ${name} ${version} ====\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
});
writeFileSync(
  `${outdir}/licences.txt`,
  ["The page of the whowins playground holds these packages.\n", ...notices].join("\n"),
);
