// A case's page: which messages the person has seen, what they insert and attach, and telling colleagues of them.
"use strict";

const composer = (() => {
  const byId = (id) => document.getElementById(id);
  const form = byId("composer");
  if (!form) return null;
  const [history, unseen, box, attached] = ["history", "unseen", "message", "attached"].map(byId);
  const snippets = document.querySelector(".snippets");
  let shown = Number(history.dataset.seen);
  let seen = shown;

  // A message that merely appeared may not have been read. It counts once the person asks for it or starts anew.
  function acknowledge() {
    seen = shown;
    unseen.hidden = true;
    history.scrollTop = 0;
    history.scrollIntoView({ block: "nearest" });
  }

  function announce() {
    const address = document.querySelector("[data-viewing]")?.dataset.viewing;
    const body = new URLSearchParams({ csrf: form.elements.csrf.value, ...(box.value && { typing: 1 }) });
    if (address) fetch(address, { method: "POST", body, redirect: "error" }).catch(() => {});
  }

  function write(mode) {
    byId(mode).checked = true;
    byId(mode === "noting" ? "note" : "message").focus();
  }

  function insert(text) {
    snippets.open = false;
    const before = box.value.slice(0, box.selectionStart);
    box.setRangeText(`${before && !before.endsWith("\n") ? "\n\n" : ""}${text}`, box.selectionStart, box.selectionEnd, "end");
    box.focus();
    typing.save(form);
  }

  async function findSnippets() {
    const field = snippets.querySelector("input");
    const wanted = field.value;
    const response = await fetch(`${snippets.dataset.source}&q=${encodeURIComponent(wanted)}`, { redirect: "error" }).catch(() => null);
    if (!response?.ok) return;
    const found = new DOMParser().parseFromString(await response.text(), "text/html");
    if (wanted === field.value) field.nextElementSibling.replaceChildren(...found.body.childNodes);
  }

  function showFiles() {
    const names = [...form.elements.files.files].map((file) => file.name);
    attached.hidden = !names.length;
    attached.textContent = `× ${names.join(", ")}`;
  }

  function start() {
    if (byId("note").value && !box.value) byId("noting").checked = true;
    addEventListener("refreshed", ({ detail: page }) => {
      shown = Number(page.getElementById("history")?.dataset.seen ?? shown);
      unseen.hidden = shown <= seen;
      announce();
    });
    unseen.onclick = acknowledge;
    box.addEventListener("beforeinput", () => !box.value && !unseen.hidden && history.scrollTop > -40 && acknowledge());
    addEventListener("click", ({ target }) => {
      const text = target.closest("[data-insert]")?.dataset.insert;
      if (text) insert(text);
    });
    snippets.hidden = false;
    snippets.ontoggle = () => snippets.open && (snippets.querySelector("input").focus(), findSnippets());
    snippets.oninput = findSnippets;
    snippets.onkeydown = (event) => {
      if (event.key !== "Enter" || !event.target.matches("input")) return;
      event.preventDefault();
      event.stopPropagation();
      snippets.querySelector("[data-insert]")?.click();
    };
    form.elements.files.onchange = showFiles;
    attached.onclick = () => ((form.elements.files.value = ""), showFiles());
    announce();
  }

  /** The person's own reply is one more message that they have seen. */
  function sent() {
    seen += 1;
    form.elements.key.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
    history.scrollTop = 0;
    showFiles();
  }

  return { start, write, sent, acknowledge, seen: () => seen };
})();
