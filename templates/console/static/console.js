// Every page works without this. It adds live updates, confirmations and two keyboard shortcuts.
"use strict";

const REFRESH_MS = 5000;
const served = new Map(); // each live region's HTML as the server last sent it

// A region is left alone while someone is typing, choosing or selecting in it. So is one with a decision on money,
// where another request must never slide under the pointer.
function inUse(region) {
  const typed = [...region.querySelectorAll("textarea, input:not([type=hidden])")].some((f) => f.value !== f.defaultValue);
  const selection = getSelection();
  return typed || region.querySelector("[data-steady], :focus-visible, .foldout[open], .menu[open]") ||
    (!selection.isCollapsed && region.contains(selection.anchorNode));
}

async function refresh() {
  const stale = document.getElementById("stale");
  try {
    const response = await fetch(document.querySelector("[name=back]").value, { redirect: "error" });
    if (!response.ok) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const region of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (!fresh || served.get(region.id) === fresh.innerHTML || inUse(region)) continue;
      served.set(region.id, fresh.innerHTML);
      for (const fold of region.querySelectorAll("details[id]")) page.getElementById(fold.id)?.toggleAttribute("open", fold.open);
      const { scrollLeft, scrollTop } = region;
      region.replaceChildren(...fresh.childNodes);
      region.scrollTo(scrollLeft, scrollTop);
    }
    stale.hidden = true;
  } catch {
    stale.hidden = false;
  }
}

async function keepFresh() {
  for (const region of document.querySelectorAll("[data-live]")) served.set(region.id, region.innerHTML);
  for (;;) {
    await new Promise((wake) => setTimeout(wake, REFRESH_MS));
    if (!document.hidden) await refresh();
  }
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (form.dataset.sent || (form.dataset.confirm && !confirm(form.dataset.confirm))) return event.preventDefault();
  form.dataset.sent = "yes"; // against a double click
  setTimeout(() => delete form.dataset.sent, 3000);
});

addEventListener("click", (event) => {
  const suggestion = event.target.closest("[data-suggest]");
  if (suggestion) {
    const box = document.getElementById("message");
    box.value = [box.value, suggestion.dataset.suggest].filter(Boolean).join("\n\n");
    box.focus();
  }
  for (const menu of document.querySelectorAll(".menu[open]")) if (!menu.contains(event.target)) menu.open = false;
});

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) event.target.form?.requestSubmit();
  if (event.key === "Escape") event.target.closest(".menu")?.removeAttribute("open");
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    document.getElementById("search")?.focus();
  }
});

document.querySelector("#places [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
if (document.querySelector("main [data-live]")) keepFresh();
