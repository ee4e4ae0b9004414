// Keeps a quick hand or a lost connection from costing the officer her work.

const DOUBLE_CLICK = { milliseconds: 450, pixels: 8 };
const LONGEST_WAIT = 4000;
const DATE_PAUSE = 900;
const ACTIONS = ".stButton button, .stFormSubmitButton button, .stDownloadButton button";
const EXITS = '[data-testid="stPageLink-NavLink"], [class*="st-key-go-"] button';
const LISTS = '[class*="-release-"]:is([class*="-groups-"], [class*="-bands-"], [class*="-bins-"])';

const isRunning = () => document.querySelector(".stApp").dataset.testScriptState !== "notRunning";
const problems = () => [...document.querySelectorAll(".ed-message.ed-fail")].map((p) => p.textContent);

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// Streamlit takes what was typed when the focus leaves for somewhere outside the field.
function send(field) {
  field.dispatchEvent(new FocusEvent("focusout", { bubbles: true, relatedTarget: document.body }));
}

// The second half of a double click would land on whatever has taken the button's place.
function ignoreSecondClicks() {
  let last = { timeStamp: -Infinity };
  addEventListener("keydown", () => { last = { timeStamp: -Infinity }; }, true);
  addEventListener("click", (event) => {
    if (!event.detail) return; // From the keyboard.
    const isSoon = event.timeStamp - last.timeStamp < DOUBLE_CLICK.milliseconds || event.detail > 1;
    const distance = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    if (isSoon && distance < DOUBLE_CLICK.pixels) stop(event);
    else last = event.target.closest(ACTIONS) ? event : { timeStamp: -Infinity };
  }, true);
}

// A change of page cancels the run that would have kept a typed value, so it waits for that run.
function finishTypingBeforeLeaving() {
  let unsent = null; // Resolves once the server has what was typed.
  let finish = () => {};
  let [typedIn, before] = [null, ""];
  const valueOf = (field) => field.value ?? field.closest(".stDateInput")?.textContent;

  addEventListener("focusin", (event) => {
    if (event.target !== typedIn) before = valueOf(event.target);
  }, true);
  addEventListener("beforeinput", (event) => {
    if (event.target.closest(".stForm") || event.target.role === "combobox") return;
    typedIn = event.target;
    unsent ??= new Promise((resolve) => { finish = resolve; });
  }, true);
  new MutationObserver(() => {
    const isStillTyping = document.activeElement === typedIn && valueOf(typedIn) !== before;
    if (isRunning() || isStillTyping) return;
    finish();
    unsent = typedIn = null;
  }).observe(document.querySelector(".stApp"), { attributeFilter: ["data-test-script-state"] });
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.tagName === "INPUT") before = valueOf(event.target);
  }, true);

  addEventListener("click", async (event) => {
    const exit = event.target.closest(EXITS);
    if (!exit || !unsent || !event.isTrusted || event.ctrlKey || event.metaKey) return;
    stop(event);
    const known = problems();
    if (typedIn) send(typedIn); // A tap on a link leaves the focus where it is.
    await Promise.race([unsent, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT))]);
    unsent = null;
    await new Promise(requestAnimationFrame);
    if (problems().some((each) => !known.includes(each))) return; // She has to see the refusal.
    const links = [...document.querySelectorAll(EXITS)];
    (exit.isConnected ? exit : links.find((each) => each.textContent === exit.textContent))?.click();
  }, true);
}

function takeTypedDates() {
  let timer;
  addEventListener("keyup", (event) => {
    const field = event.target.closest(".stDateInput");
    if (!field || !/^(\d|Enter|ArrowUp|ArrowDown)$/.test(event.key)) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      const date = field.querySelector("input[type=date]").value;
      if (field.contains(document.activeElement) && /^2\d{3}-/.test(date)) send(document.activeElement);
    }, event.key === "Enter" ? 0 : DATE_PAUSE);
  }, true);
}

// A box of one line would join a spreadsheet's column with spaces, into one long name.
function keepPastedItemsApart() {
  addEventListener("paste", (event) => {
    const items = event.clipboardData.getData("text").trim().split(/[\r\n\t]+/);
    if (items.length < 2 || !event.target.closest(LISTS)) return;
    event.preventDefault();
    const quoted = (item) => (/[;"]/.test(item) ? `"${item.replaceAll('"', '""')}"` : item);
    document.execCommand("insertText", false, items.map(quoted).join("; "));
  }, true);
}

// The server may have forgotten this tab, and would then ignore the first edit on its old page.
function rerunOnReconnecting(rerun) {
  const app = document.querySelector(".stApp");
  new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") setTimeout(rerun);
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

export default function ({ data: session, setTriggerValue }) {
  if (window.edSession && window.edSession !== session) setTriggerValue("forgotten", true);
  window.edSession = session;
  const isInstalled = Boolean(window.edRerun);
  window.edRerun = () => setTriggerValue("reconnected", true);
  if (isInstalled) return;
  ignoreSecondClicks();
  finishTypingBeforeLeaving();
  takeTypedDates();
  keepPastedItemsApart();
  rerunOnReconnecting(() => window.edRerun());
}
