// biome-ignore-all lint/performance/useDomNodeTextContent: only the text that is shown counts.
// Runs inside a page, for `opc page`. It reads facts; compiler/page/ holds them to their limits.
const ROLES = ["button", "link", "tab", "menuitem", "option", "checkbox", "radio", "switch"];
const FIELDS = "input, select, textarea, [contenteditable]";
const CONTROLS = `a[href], button, summary, [onclick], ${FIELDS}, ${ROLES.map((role) => `[role=${role}]`)}`;

const NO_TEXT = new CSSStyleSheet();
NO_TEXT.replaceSync(`*, *::placeholder {
  -webkit-text-fill-color: transparent !important; text-decoration-color: transparent !important;
  text-shadow: none !important; caret-color: transparent !important; transition: none !important;
} text, tspan { fill: transparent !important }`);
const HITTABLE = new CSSStyleSheet();
HITTABLE.replaceSync("* { pointer-events: auto !important }");

let unread = [];
let inView = [];

function nodesOf(root = document) {
  const walker = document.createTreeWalker(root);
  const nodes = [];
  while (walker.nextNode()) {
    nodes.push(walker.currentNode);
    if (walker.currentNode.shadowRoot) for (const node of nodesOf(walker.currentNode.shadowRoot)) nodes.push(node);
  }
  return nodes;
}

const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
const roundDown = (number) => Math.floor(number * 100 + 1e-6) / 100;

/** The nearest element that has a box of its own. */
function boxOf(node) {
  const element = node instanceof Element ? node : parentOf(node);
  return element && getComputedStyle(element).display === "contents" ? boxOf(parentOf(element)) : element;
}

/** What is kept for screen readers alone is a pixel in size, or off the page. */
function isShown(element) {
  const { width, height, right, bottom } = element.getBoundingClientRect();
  const isThere = width > 1 && height > 1 && right + scrollX > 0 && bottom + scrollY > 0;
  return isThere && element.checkVisibility({ visibilityProperty: true });
}

function shownElements(selector) {
  return nodesOf().filter((node) => node instanceof Element && node.matches(selector) && isShown(node));
}

/** Also what only a script makes clickable, which shows in its cursor. */
function controls() {
  const hasHand = (element) => element && getComputedStyle(element).cursor === "pointer";
  const isClickable = (element) => hasHand(element) && !hasHand(parentOf(element)) && !element.querySelector(CONTROLS);
  return shownElements("*").filter((it) => it.matches(CONTROLS) || (!it.matches("label") && isClickable(it)));
}

function labelOf(element) {
  const own = element.matches("select, textarea") ? "" : element.innerText;
  const button = element.matches("[type=submit], [type=button], [type=reset]") ? element.value : "";
  const named = [element.ariaLabel, element.labels?.[0]?.innerText, own, button, element.placeholder, element.title];
  return [...named, element.querySelector("[alt]")?.alt, element.name].map(tidy).find(Boolean) ?? "";
}

function regionOf(element, words = labelOf(element)) {
  const mark = element.id ? `#${element.id}` : element.classList[0] ? `.${element.classList[0]}` : "";
  return `${element.localName}${mark}${words && ` "${words.slice(0, 40)}"`}`;
}

function frame() {
  return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}

/** What fades in is judged as it ends up. */
async function still() {
  await document.fonts.ready;
  await frame();
  for (const animation of document.getAnimations()) {
    if (animation.playbackRate !== 0 && Number.isFinite(animation.effect.getComputedTiming().endTime))
      animation.finish();
  }
}

const brush = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** A canvas reads every notation of CSS. */
function rgbaOf(colour) {
  brush.clearRect(0, 0, 1, 1);
  brush.fillStyle = "transparent";
  brush.fillStyle = colour;
  brush.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = brush.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

/** As WCAG 2 defines it. */
function luminance(channels) {
  const [red, green, blue] = channels.map((byte) =>
    byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrastOf(ink, ground) {
  const mixed = ground.map((channel, index) => ink[index] * ink[3] + channel * (1 - ink[3]));
  const [one, other] = [luminance(mixed) + 0.05, luminance(ground) + 0.05];
  return Math.max(one / other, other / one);
}

function opacityOf(element) {
  return element ? Number(getComputedStyle(element).opacity) * opacityOf(parentOf(element)) : 1;
}

function paints(element) {
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  const hasPaint =
    rgbaOf(backgroundColor)[3] > 0 || backgroundImage !== "none" || element.matches("img, video, canvas");
  return hasPaint && opacityOf(element) > 0;
}

/** The lines of a text, or the inside of a field. */
function linesOf(node) {
  if (node instanceof Element) {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [new DOMRect(x + width / 4, y + height / 4, width / 2, height / 2)];
  }
  const range = new Range();
  range.selectNodeContents(node);
  return [...range.getClientRects()].filter(({ width, height }) => width > 1 && height > 1);
}

/** The part of a line that is in the window, unless it is clipped or something is drawn over it. */
function seenPart(line, element) {
  const [left, top] = [Math.max(0, line.left), Math.max(0, line.top)];
  const [width, height] = [Math.min(innerWidth, line.right) - left, Math.min(innerHeight, line.bottom) - top];
  if (width < 2 || height < Math.min(line.height, innerHeight) * 0.9) return [];
  const stack = element.getRootNode().elementsFromPoint(left + width / 2, top + height / 2);
  const depth = stack.indexOf(element);
  const covers = (above) => !element.contains(above) && !above.contains(element) && paints(above);
  return depth < 0 || stack.slice(0, depth).some(covers) ? [] : [{ left, top, width, height }];
}

function textIn(node) {
  if (!node.isConnected) return undefined;
  const element = boxOf(node);
  const lines = linesOf(node).flatMap((line) => seenPart(line, element));
  const opacity = lines.length > 0 ? opacityOf(element) : 0;
  if (opacity === 0) return undefined;
  const isHint = node instanceof Element && !node.value;
  const style = getComputedStyle(node instanceof Element ? node : parentOf(node), isHint ? "::placeholder" : null);
  const ink = rgbaOf(element instanceof SVGElement ? style.fill : style.webkitTextFillColor);
  const words = tidy(node.data ?? (node.type === "password" ? "password" : node.value || node.placeholder));
  const hasLimit = ink[3] > 0 && /[\p{L}\p{N}]/u.test(words) && !element.closest(":disabled, [aria-disabled=true]");
  ink[3] *= opacity;
  return { region: regionOf(element, words), size: Number.parseFloat(style.fontSize), ink: hasLimit && ink, lines };
}

function wear(sheet, isOn) {
  for (const root of [document, ...nodesOf().flatMap((node) => node.shadowRoot ?? [])]) {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets.filter((it) => it !== sheet), ...(isOn ? [sheet] : [])];
  }
}

/** A link in a sentence is as high as its line. */
function isInSentence(element) {
  const hasWords = (node) => node instanceof Text && /[\p{L}\p{N}]/u.test(node.data);
  for (let inner = element; getComputedStyle(inner).display === "inline"; inner = parentOf(inner)) {
    if ([...inner.parentNode.childNodes].some(hasWords)) return true;
  }
  return false;
}

/** A label, or an image inside a link, is part of the target. */
function targetOf(element) {
  const labels = element.matches("[type=checkbox], [type=radio]") ? (element.labels ?? []) : [];
  const boxes = [element, ...labels, ...element.children].map((part) => part.getBoundingClientRect());
  const longest = (side) => roundDown(Math.max(...boxes.map((box) => box[side])));
  return { region: regionOf(element), width: longest("width"), height: longest("height") };
}

globalThis.inspect = {
  content() {
    const nodes = nodesOf();
    const isProse = (node) =>
      node instanceof Text && !parentOf(node)?.closest("pre, code, kbd, samp, textarea, script, style");
    const prose = nodes.filter((node) => isProse(node) && boxOf(node) && isShown(boxOf(node)));
    const links = nodes.filter((node) => node instanceof HTMLAnchorElement && node.href);
    return {
      url: location.href,
      title: document.title,
      text: (document.body?.innerText ?? "").replace(/\n\s*\n/g, "\n").trim(),
      copy: prose
        .map(({ data }) => tidy(data))
        .filter(Boolean)
        .join("\n"),
      controls: controls().map((element) => {
        const value = element.matches("[type=checkbox], [type=radio]")
          ? element.checked
          : element.matches(FIELDS) && element.value;
        return `${element.localName} "${labelOf(element).slice(0, 80)}"${value && element.type !== "password" ? ` = ${value}` : ""}`;
      }),
      focus: [document.body, null].includes(document.activeElement) ? "" : regionOf(document.activeElement),
      links: [...new Set(links.map(({ href }) => href.split("#")[0]))],
      comments: nodes.flatMap((node) => (node instanceof Comment ? tidy(node.data) || [] : [])),
      gradients: shownElements("*")
        .filter((element) => getComputedStyle(element).backgroundImage.includes("gradient("))
        .map((element) => ({ tag: element.localName, region: regionOf(element, "") })),
    };
  },

  async layout() {
    await still();
    const reach = (element) =>
      element.getBoundingClientRect().left + Math.max(element.scrollWidth, element.offsetWidth ?? 0);
    const { scrollWidth } = document.scrollingElement ?? document.documentElement;
    const widest = shownElements("*").findLast((element) => Math.abs(reach(element) + scrollX - scrollWidth) < 1);
    const targets = controls().filter((it) => !it.matches(":disabled") && !isInSentence(it));
    return { scrollWidth, widest: regionOf(widest ?? document.documentElement, ""), targets: targets.map(targetOf) };
  },

  listTexts() {
    const hasText = (node) =>
      node instanceof Text
        ? /\S/.test(node.data)
        : node.matches?.("textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color])") &&
          (node.value || node.placeholder);
    const isLaidOut = (node) => boxOf(node)?.checkVisibility({ visibilityProperty: true }) && linesOf(node).length > 0;
    unread = nodesOf().filter((node) => hasText(node) && isLaidOut(node));
  },

  /** Scrolls to text that has not been read, and hides all text, so that a screenshot shows what lies behind it. */
  async hideNextTexts() {
    wear(HITTABLE, true);
    for (inView = []; inView.length === 0 && unread.length > 0; ) {
      const [first] = unread;
      const before = linesOf(first)[0]?.top;
      boxOf(first)?.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
      scrollBy({ top: (linesOf(first)[0]?.top ?? 0) - innerHeight / 5, behavior: "instant" });
      if (linesOf(first)[0]?.top !== before) await still();
      // What cannot be seen even now, as behind a dialog, is not there for the user.
      if (!textIn(first)) {
        unread.shift();
        continue;
      }
      const texts = unread.map(textIn);
      inView = texts.filter(Boolean);
      unread = unread.filter((_, index) => !texts[index]);
    }
    wear(HITTABLE, false);
    wear(NO_TEXT, inView.length > 0);
    return inView.length > 0;
  },

  /** The contrast of each text with the pixels behind it. The worst tenth is let off, as borders cross a line's box. */
  async compareTexts(screenshot) {
    wear(NO_TEXT, false);
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(screenshot), (byte) => byte.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    const pixel = (x, y) =>
      [0, 1, 2].map((channel) => data[(Math.floor(y) * image.width + Math.floor(x)) * 4 + channel]);
    const groundsOf = ({ left, top, width, height }) =>
      Array.from({ length: 30 }, (_, at) =>
        pixel(left + (width * (at + 0.5)) / 30, top + (height * ((at % 3) + 1.5)) / 5),
      );
    return inView.map(({ region, size, ink, lines }) => {
      const ratios = ink ? lines.flatMap(groundsOf).map((ground) => contrastOf(ink, ground)) : [];
      const ratio = ratios.sort((one, other) => one - other)[Math.floor(ratios.length / 10)];
      return { region, size: roundDown(size), contrast: ratio === undefined ? null : roundDown(ratio) };
    });
  },

  /** Gives the page's height. */
  async toTop() {
    scrollTo({ top: 0, left: 0, behavior: "instant" });
    await still();
    return Math.max(innerHeight, document.documentElement.scrollHeight);
  },

  /** The middle of the control with this label, or else of one whose label holds it. */
  async find(label, isField) {
    const wanted = tidy(label).toLowerCase();
    const choices = isField ? shownElements(FIELDS) : controls();
    const found =
      choices.find((element) => labelOf(element).toLowerCase() === wanted) ??
      choices.find((element) => labelOf(element).toLowerCase().includes(wanted));
    if (!found) return null;
    found.scrollIntoView({ block: "center", behavior: "instant" });
    await still();
    const [{ x, y, width, height }] = found.getClientRects();
    return { x: x + width / 2, y: y + height / 2 };
  },

  /** Selects what the focused field holds, so that typing replaces it. In a list, it picks the option and says so. */
  replace(text) {
    const field = document.activeElement;
    if (!(field instanceof HTMLSelectElement)) return void document.execCommand("selectAll");
    field.selectedIndex = [...field.options].findIndex((option) => tidy(option.text) === tidy(text));
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    field.blur();
    return true;
  },
};
