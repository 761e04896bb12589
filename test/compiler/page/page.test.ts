import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { BROWSER, offlineBrowser } from "#support/browser.ts";
import { folder } from "#support/project.ts";

const STYLE =
  "<style>body { font: 16px sans-serif } button, input, nav a { display: inline-block; min-height: 30px; min-width: 30px }</style>";

const FAULTY = `<!doctype html>${STYLE}
  <nav><a href="/gone">Gone</a> <a href="/next">Next</a> <a href="/private">Account</a></nav>
  <p style="color: #777">Just too pale</p>
  <p style="font-size: 11px">Small print</p>
  <p style="opacity: 0.3">Faded</p>
  <p style="color: #fff; background: linear-gradient(#fff, #eee)">White on a gradient</p>
  <div id="wide" style="width: 500px">Wide</div>
  <button style="min-height: 0; height: 20px">Low</button>
  <div style="height: 40px; overflow: auto"><p style="margin-top: 300px; color: oklch(0.9 0 0)">Scrolled away</p></div>
  <p style="margin-top: 2000px; color: #bbb">Far down</p>
  <script>console.error("No stock"); null.total</script>`;

/** Each of these would be reported by a check that reads only styles, or knows no exceptions. */
const SOUND = `<!doctype html>${STYLE}
  <p style="color: #767676">Just dark enough, with <a href="/next">a link</a> in a sentence</p>
  <h1 style="color: #949494; font-size: 24px">Large</h1>
  <div style="position: relative"><div style="height: 60px; background: #000"></div>
    <p style="position: absolute; top: 0; color: #fff">White over a dark box</p></div>
  <p style="animation: 60s both fade">Fades in</p><style>@keyframes fade { from { opacity: 0.1 } }</style>
  <span style="position: absolute; width: 1px; height: 1px; overflow: hidden; font-size: 2px">For screen readers</span>
  <p hidden style="color: #eee">Hidden</p> <button disabled>Off</button>
  <form onsubmit="event.preventDefault(); out.textContent = 'Added ' + item.value">
    <label>Item <input id="item" value="old"></label> <button>Add</button>
  </form><p id="out"></p>
  <div id="undo" style="cursor: pointer; padding: 9px">Undo</div><script>undo.onclick = () => out.append(", undone")</script>`;

async function serve(pages) {
  const server = createServer(({ url }, response) => {
    response
      .writeHead(url === "/private" ? 401 : url in pages ? 200 : 404, { "content-type": "text/html" })
      .end(pages[url]);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

async function page(args) {
  const project = folder({}, { git: false });
  const { exit, stdout } = await project.startOpc(["page", ...args, "--json"], { env: offlineBrowser(project) }).done;
  return { exit, ...JSON.parse(stdout) };
}

describe.skipIf(!BROWSER)("opc page, in Chromium", () => {
  test("gives each fault with both of its numbers", async () => {
    const site = await serve({ "/": FAULTY, "/next": "<!doctype html><title>Blank</title>" });

    const { exit, findings } = await page([site, "--widths", "320,768", "--follow", "1"]);

    expect(exit).toBe(1);
    expect(findings.map(({ problem }) => problem.replace(/ \(at 768, 320 px\)$/, "")).sort()).toEqual([
      expect.stringMatching(/^\/: A script failed: TypeError/),
      "/: The console has an error: No stock",
      "/: The link to /gone is broken: HTTP 404.",
      "/: The page scrolls sideways: it is 508 px wide, and div#wide reaches furthest. (at 320 px)",
      expect.stringMatching(/^\/: button "Low" is a target of [\d.]+×20 px, and needs 24×24 px.$/),
      expect.stringMatching(/^\/: p "Faded" has a contrast of 2\.1/),
      '/: p "Far down" has a contrast of 1.91:1, and needs 4.5:1.',
      '/: p "Just too pale" has a contrast of 4.47:1, and needs 4.5:1.',
      expect.stringMatching(/^\/: p "Scrolled away" has a contrast of 1\.3/),
      '/: p "Small print" is set in 11 px, and needs 12 px.',
      expect.stringMatching(/^\/: p "White on a gradient" has a contrast of 1\.0/),
      "/next: The page shows no text, so nothing could be measured.",
    ]);
  });

  test("passes a sound page, and types and clicks on it", async () => {
    const site = await serve({ "/": SOUND, "/next": "Next" });
    const actions = ["type Item=Tee größe", "click add", "click Undo", "press Tab"].flatMap((action) => [
      "--do",
      action,
    ]);

    const { exit, findings, pages } = await page([site, "--widths", "320", ...actions]);

    expect({ exit, findings }).toEqual({ exit: 0, findings: [] });
    expect(pages[0].text).toContain("Added Tee größe, undone");
    expect(pages[0].measures).toMatchObject([{ width: 320, scrollWidth: 320, contrast: 3.03, targetSize: 30 }]);
  });
});

test.each([
  [["http://shop.invalid/"], "is not a page on this machine"],
  [["notes.txt"], "is not a page on this machine"],
  [["missing.html"], "There is no file missing.html"],
  [["a.html", "--do", "hover Add"], '--do takes "click LABEL"'],
  [["a.html", "--widths", "wide"], "--widths takes whole numbers"],
  [["a.html", "--exit-zero"], "There is no browser at no-browser"],
])("opc page %j is refused", (args, message) => {
  const project = folder({ "a.html": "A", "notes.txt": "B" }, { git: false });
  const { exit, stderr } = project.opc(["page", ...args], { env: { OPC_BROWSER: "no-browser" } });
  expect(exit).not.toBe(0);
  expect(stderr).toContain(message);
});
