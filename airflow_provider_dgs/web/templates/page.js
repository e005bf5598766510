// The pages work without this. It follows Airflow's theme, keeps figures fresh, lets long names wrap, and prevents
// sending a form twice.
const root = document.documentElement;
const airflow = window.frameElement ? window.parent : null;

function followTheme() {
  const isDark = airflow?.document.documentElement.classList.contains("dark");
  root.dataset.theme = airflow ? (isDark ? "dark" : "light") : localStorage.getItem("theme") ?? "";
}
followTheme();
if (airflow) {
  root.dataset.framed = /\/plugin\/dgs-(dag|task)\b/.test(airflow.location.pathname) ? "tab" : "page";
  const observer = new MutationObserver(followTheme);
  observer.observe(airflow.document.documentElement, { attributeFilter: ["class"] });
  addEventListener("pagehide", (event) => event.persisted || observer.disconnect());
}

// A link to one of Airflow's pages would otherwise open a second Airflow inside the frame.
addEventListener("click", (event) => {
  const link = event.target.closest("a[data-airflow]");
  if (link && airflow) {
    event.preventDefault();
    airflow.history.pushState({}, "", link.href);
    airflow.dispatchEvent(new PopStateEvent("popstate"));
  }
});

// The browser keeps no copy of a page, so Back to the answer of a POST would show its error page, and a reload would
// send the form again. This makes the entry in its history a GET of the same address, without what was sent.
history.replaceState(null, "", location.href);

// A long name may wrap after a dot, a slash or an underscore, and otherwise only after 40 characters.
const BREAKS = /(?<=[/_=]|[.,:](?!\d))(?=[^\s./_])/u;
function allowBreaks(main) {
  const texts = [];
  for (const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT); walker.nextNode();) texts.push(walker.currentNode);
  for (const text of texts) {
    if (!/\S{16}/.test(text.data) || text.parentElement.closest("svg, textarea, pre, select, button, time, .button, .badge, .n")) continue;
    const whole = document.createElement("bdi");  // one element, which a flex or grid parent does not pull apart
    for (const word of text.data.split(/(\S{16,})/)) {
      const pieces = /^\S{16}/.test(word) ? word.split(BREAKS).flatMap((piece) => piece.match(/.{1,40}/gu)) : [word];
      pieces.forEach((piece, at) => whole.append(...(at ? [document.createElement("wbr")] : []), piece));
    }
    text.replaceWith(whole);
  }
  return main;
}
addEventListener("DOMContentLoaded", () => allowBreaks(document.querySelector("main")));

addEventListener("submit", (event) => {
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
  if ("download" in event.target.dataset) setTimeout(() => (event.target.ariaBusy = null), 3000);  // the page stays
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

async function refresh() {
  const main = document.querySelector("main[data-refresh]");
  if (!main) return;
  const isInUse = () => main.querySelector("details[open], :is(input, select, textarea):focus") || !getSelection().isCollapsed;
  if (!document.hidden && !isInUse()) {
    const answer = await fetch(location.href).catch(() => null);
    const page = answer?.ok && new DOMParser().parseFromString(await answer.text(), "text/html");
    const found = page && page.querySelector("main");
    const fresh = found && allowBreaks(found);
    if (fresh && !isInUse() && !fresh.isEqualNode(main)) main.replaceWith(fresh);
    document.getElementById("stale").hidden = Boolean(fresh);
  }
  setTimeout(refresh, 3000);
}
setTimeout(refresh, 3000);
