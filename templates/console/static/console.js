// Every page works without scripts. This one sends forms without leaving a case or the approvals, and adds the keys.
"use strict";

const TROUBLE = {
  403: "That was not accepted. Try again.",
  404: "That no longer exists.",
  413: "That is too large. Files can be 10 MB in all.",
};

function toast(text, isBad) {
  document.querySelector(".toast")?.remove();
  const note = Object.assign(document.createElement("p"), { className: isBad ? "toast bad" : "toast", role: isBad ? "alert" : "status" });
  document.body.append(note);
  note.textContent = text;
}

/** Empty a form that was accepted, but for what has been typed since it was sent. */
function clear(form, sent) {
  const box = form.querySelector("textarea");
  const sentText = box && sent.get(box.name).replaceAll("\r\n", "\n");
  const rest = box && !box.defaultValue && box.value.startsWith(sentText) ? box.value.slice(sentText.length).trimStart() : "";
  form.reset();
  if (rest) box.value = rest;
  if (form.dataset.keep) typing.save(form);
  form.closest(".foldout, .menu")?.removeAttribute("open");
  if (form.closest("[data-live]") && document.activeElement.matches("input, textarea, select")) document.activeElement.blur();
}

async function sendInPlace(form, button) {
  const fields = new FormData(form, button);
  if (fields.has("seen")) fields.set("seen", composer.seen());
  const response = await fetch(button?.getAttribute("formaction") ?? form.getAttribute("action"), {
    method: "POST", body: form.enctype.startsWith("multipart") ? fields : new URLSearchParams(fields), headers: { "X-In-Place": "1" }, redirect: "manual",
  }).catch(() => null);
  if (response?.type === "opaqueredirect") return location.assign(`/console/sign-in?next=${encodeURIComponent(fields.get("back"))}`);
  const answer = (await response?.json().catch(() => null)) ?? {};
  const isAccepted = answer.notice || answer.go;
  if (isAccepted) clear(form, fields);
  if (isAccepted && form.id === "composer" && !button?.matches("[data-lets-go]")) composer.sent();
  if (answer.go) return location.assign(answer.go), new Promise(() => {});
  await live.refresh();
  if (answer.unseen) composer.acknowledge();
  toast(answer.notice ?? answer.refused ?? TROUBLE[response?.status] ?? "There was no answer. What you typed is kept. Check the page, then try again.", !isAccepted);
}

function question(form, button) {
  if (button?.matches("[data-lets-go]") && form.elements.text.value.trim()) return null; // it will be refused
  const unsent = [...document.querySelectorAll("main textarea:not(#message)")].some(typing.isChanged);
  if (unsent && button?.matches("[data-lets-go], [name=resolve]")) return "You have a note or an edited draft that is not sent. Go on without it?";
  return button?.dataset.confirm ?? form.dataset.confirm;
}

addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (form.method !== "post") return;
  const asked = question(form, button);
  if (form.dataset.sent || (asked && !confirm(asked))) return event.preventDefault();
  form.dataset.sent = "yes"; // against a double click
  if (form.closest("[data-in-place]")) {
    event.preventDefault();
    await sendInPlace(form, button).finally(() => delete form.dataset.sent);
  } else {
    typing.sending(form);
    setTimeout(() => delete form.dataset.sent, 3000);
  }
});

addEventListener("pageshow", (event) => event.persisted && document.querySelector("[data-in-place]") && location.reload());

addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) if (!menu.contains(event.target)) menu.open = false;
});

function step(by) {
  const rows = [...document.querySelectorAll("main :is(a, button).row")];
  rows[Math.max(0, rows.indexOf(document.activeElement) + by)]?.focus();
}

const KEYS = {
  "/": () => document.getElementById("search")?.focus(),
  j: () => step(1),
  k: () => step(-1),
  r: () => composer?.write("replying"),
  n: () => composer?.write("noting"),
};

addEventListener("keydown", (event) => {
  const { target, key } = event;
  const isCommand = event.metaKey || event.ctrlKey;
  if (key === "Enter" && isCommand && !event.repeat && target.matches("textarea, input")) {
    event.preventDefault();
    const button = (event.shiftKey && target.form?.querySelector("[name=resolve]")) || null;
    if (button) button.disabled = false; // while it is held against a double click, the form would not name it
    target.form?.requestSubmit(button);
  }
  if (key === "Escape") target.closest(".menu")?.removeAttribute("open");
  if (KEYS[key] && !isCommand && !event.altKey && !target.matches("input:not([type=radio]), textarea, select")) {
    event.preventDefault();
    KEYS[key]();
  }
});

document.querySelector("#places [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
live.start();
typing.start();
composer?.start();
// After a form has led here, the second half of a double click must not press whatever now stands in its place.
if (document.querySelector(".toast") && document.querySelector("main")) live.settle(document.querySelector("main"));
