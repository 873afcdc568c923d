// A static host of the tests' own. It sends files from a subfolder, with no header but their type.
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { type Server, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";
import { ROOT } from "./server";

const FOLDER = "/some/folder";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export class Site {
  /** The names of the files that it has sent. */
  readonly sent: string[] = [];
  readonly files = new Map<string, Buffer>();
  private readonly http: Server;

  private constructor(folder: string) {
    for (const name of readdirSync(folder)) this.files.set(name, readFileSync(join(folder, name)));
    this.http = createServer(({ url = "" }, response) => {
      const name = url.replace(`${FOLDER}/`, "") || "index.html";
      const file = this.files.get(name);
      const type = TYPES[extname(name)] ?? "application/octet-stream";
      if (file) this.sent.push(name);
      response.writeHead(file ? 200 : 404, { "Content-Type": type }).end(file);
    });
  }

  static async start(folder = process.env.WHOWINS_SITE ?? "build-site/site"): Promise<Site> {
    const site = new Site(resolve(ROOT, folder));
    await once(site.http.listen(0, "127.0.0.1"), "listening");
    return site;
  }

  get address(): string {
    return `http://127.0.0.1:${(this.http.address() as AddressInfo).port}${FOLDER}`;
  }

  async stop(): Promise<void> {
    this.http.closeAllConnections();
    await once(this.http.close(), "close");
  }
}
