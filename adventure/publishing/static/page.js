// Shows what the engine says, and sends it lines.
const byId = (id) => document.getElementById(id);
const settings = JSON.parse(byId("settings").textContent);
const [input, log, story, tray] = ["line", "log", "story", "taps"].map(byId);
const MOST_TURNS_SHOWN = 500;
const MOST_REMEMBERED = 200;
const store = new Store(settings.store, () =>
  tell("This browser will not keep your game. To keep it yourself, choose Menu, then Download a save."),
);
const engine = new Engine(settings, store.read("files"), fail);
const live = settings.live && new Live(settings.live, (line) => play("step", line), input);
let remembered = [];
let recalled = 0;
let usualTaps = [];
let suggestions = [];
let pending = 0;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function tell(notice) {
  if (byId("notice").textContent !== notice && !input.disabled) byId("notice").textContent = notice;
}

function fail(error) {
  console.error(error);
  tell("This browser could not start the game. It needs WebAssembly: try a recent Chrome, Edge, Firefox or Safari.");
  input.disabled = true;
  byId("status").textContent = "";
  document.body.classList.remove("busy");
}

function passage([kind, text]) {
  const block = element("div", "", kind);
  const lines = text.split("\n");
  if (kind === "map" || (kind === "help" && /^ /m.test(text))) {
    block.append(Object.assign(element("pre", text, kind), kind === "map" && { tabIndex: 0 }));
  } else {
    if (["room", "opening"].includes(kind) && lines[0].length < 80) block.append(element("h2", lines.shift()));
    block.append(...lines.filter(Boolean).map((line) => element("p", kind === "room" ? line.trim() : line)));
  }
  if (kind === "command") {
    block.replaceChildren(element("p", text, kind));
    block.className = "";
    block.ariaHidden = true; // the player knows what they typed, so a screen reader is not to say it again
  }
  return block;
}

function turn(passages) {
  const block = element("div", "", "turn");
  block.append(...passages.map(passage));
  return block;
}

function addTurn(passages) {
  const block = log.appendChild(turn(passages));
  while (log.children.length > MOST_TURNS_SHOWN) log.firstChild.remove();
  story.scrollTop = block.offsetTop - 8; // a long reply is read from its top
  return block;
}

function show(view, block) {
  if (view.clear) log.replaceChildren(...(block ? [block] : []));
  if (view.opening) {
    if (JSON.stringify(view.passages) !== JSON.stringify(settings.opening)) log.firstChild.replaceWith(turn(view.passages));
  } else if (view.passages.length) {
    block ??= addTurn([]);
    block.append(...view.passages.map(passage));
    story.scrollTop = block.offsetTop - 8;
  }
  byId("status").textContent = view.status.join(" · ");
  if (view.map) {
    document.querySelector("#map-picture > g").innerHTML = view.map.svg;
    document.querySelector("figcaption").textContent = view.map.caption;
  }
  if (view.board) byId("board").innerHTML = view.board;
  if (view.download) download(view.download);
  live?.wind(view.isOver);
  const isSame = JSON.stringify(view.taps) === JSON.stringify(usualTaps) && !tray.classList.contains("menu");
  usualTaps = view.taps;
  if (!isSame) input.value ? suggest() : showTaps(usualTaps);
  return store.write("files", view.files);
}

async function play(call, ...values) {
  const block = call === "submit" ? addTurn([["command", values[0]]]) : null;
  if (call !== "step") live?.pause(true);
  document.body.classList.toggle("busy", ++pending > 0);
  try {
    await show(await engine.call(call, ...values), block);
  } catch (error) {
    console.error(error);
    tell("Something went wrong in the game's engine. Reload the page to go on from your last turn.");
  }
  document.body.classList.toggle("busy", --pending > 0);
}

function showTaps(rows, isMenu = false) {
  const focused = tray.contains(document.activeElement) && document.activeElement.textContent;
  const back = isMenu ? [{ label: "‹ back" }] : [];
  tray.classList.toggle("menu", isMenu);
  tray.replaceChildren(
    ...rows.map(({ title, taps }, index) => {
      const row = Object.assign(element("div", ""), { role: "group", ariaLabel: title });
      row.append(element("span", title), ...[...(index ? [] : back), ...taps].map(tapButton));
      return row;
    }),
  );
  const buttons = [...tray.querySelectorAll("button")];
  tray.scrollTop = 0;
  if (focused) (buttons.find((each) => each.textContent === focused) ?? buttons[Number(isMenu)])?.focus({ preventScroll: true });
}

function tapButton({ label, line, menu, typed, about }) {
  const button = Object.assign(element("button", label), { type: "button", title: about ?? "" });
  button.onclick = async () => {
    live?.pause(true);
    if (line) play("submit", line);
    else if (menu) showTaps((await engine.call("menu", menu)).taps, true);
    else if (typed) type(typed);
    else showTaps(usualTaps);
  };
  return button;
}

function type(text) {
  input.value = text;
  input.focus();
  return suggest();
}

async function suggest() {
  const line = input.value;
  const found = line.trim() ? (await engine.call("complete", line)).suggestions : [];
  if (line !== input.value) return;
  suggestions = found.map(([label, whole, about]) => ({ label, about, typed: whole.replace(/[^:]$/, "$& ") }));
  showTaps(found.length ? [{ title: "Tab", taps: suggestions }] : usualTaps);
}

function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

function choose(name, isOn) {
  if (name === "dark") document.documentElement.classList.toggle(name, isOn);
  else document.body.classList.toggle(name, (byId("show-map").ariaPressed = isOn && !live));
  return { [name]: isOn };
}

byId("prompt").onsubmit = (event) => {
  event.preventDefault();
  const line = input.value.trim();
  if (!line) return;
  remembered = [...remembered.filter((each) => each !== line), line].slice(-MOST_REMEMBERED);
  recalled = remembered.length;
  store.write("page", { remembered });
  type("");
  play("submit", line);
};
input.oninput = () => {
  suggestions = [];
  suggest();
};
input.onkeydown = (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (step) type(remembered[(recalled = Math.max(0, Math.min(remembered.length, recalled + step)))] ?? "");
  else if (event.key === "Tab" && !event.shiftKey && suggestions.length) type(suggestions.splice(0)[0].typed);
  else if (event.key === "Escape" && !live) type("");
  else if (event.key.startsWith("Page")) story.scrollBy(0, story.clientHeight * (event.key === "PageUp" ? -0.9 : 0.9));
  else return;
  event.preventDefault();
};
// Typing goes to the prompt, wherever the focus was left.
addEventListener("keydown", (event) => {
  const isLetter = /^\S$/u.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
  if (isLetter && !event.defaultPrevented && !byId("menu").open) input.focus();
  if (event.key === "Escape" && tray.classList.contains("menu")) showTaps(usualTaps);
});
byId("show-menu").onclick = () => {
  live?.pause(true);
  byId("menu").showModal();
};
byId("show-map").onclick = () => {
  store.write("page", choose("mapped", !document.body.classList.contains("mapped")));
  story.scrollTop = log.lastChild.offsetTop - 8;
};
byId("theme").onclick = () => store.write("page", choose("dark", !document.documentElement.classList.contains("dark")));
byId("new-game").onclick = () => play("new_game");
byId("upload").onclick = () => byId("file").click();
document.querySelectorAll("#menu [data-line]").forEach((each) => (each.onclick = () => play("submit", each.dataset.line)));
byId("file").onchange = async ({ target }) => {
  const [file] = target.files;
  if (file.size > settings.fileLimit) addTurn([["refused", `${file.name} is too large to be a save or a transcript.`]]);
  else play("upload", file.name, (await new Promise(readAsUrl(file))).split(",")[1] ?? "");
  target.value = "";
};

function readAsUrl(file) {
  return (resolve) => Object.assign(new FileReader(), { onload: ({ target }) => resolve(target.result) }).readAsDataURL(file);
}

choose("dark", matchMedia("(prefers-color-scheme: dark)").matches);
choose("mapped", matchMedia("(min-width: 60rem)").matches);
store.read("page").then(({ remembered: earlier = [], ...choices }) => {
  remembered = [...earlier, ...remembered];
  recalled = remembered.length;
  Object.entries(choices).forEach((choice) => choose(...choice));
});
document.body.classList.toggle("live", Boolean(live));
byId("live").hidden = !live;
byId("show-map").hidden = Boolean(live);
byId("status").textContent = "Starting…";
log.append(turn(settings.opening));
if (live) byId("board").focus();
else if (matchMedia("(pointer: fine)").matches) input.focus();
play("begin");
