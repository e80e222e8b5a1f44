// Updates the parts of a page that have `data-live`, without moving anything under the pointer or out of a field.
"use strict";

const live = (() => {
  const REFRESH_MS = 5000;
  const BUSY_MS = 1000; // while an import or a back-test shows its progress
  const SETTLE_MS = 700;
  const served = new WeakMap(); // each part's HTML as the server last sent it
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  let latest = 0;

  function inUse(part) {
    const selection = getSelection();
    return all("textarea, select, input:not([type=hidden])", part).some(typing.isChanged) ||
      part.querySelector(":is(input, textarea, select):focus, .foldout[open], .menu[open]") ||
      (!selection.isCollapsed && part.contains(selection.anchorNode));
  }

  /** Buttons that have just appeared or moved take no click, which was aimed at what stood there before. */
  function settle(part) {
    const buttons = all("button:enabled:not([type=button])", part);
    const focused = buttons.find((button) => button === document.activeElement);
    for (const button of buttons) if (button !== focused) button.disabled = true;
    setTimeout(() => buttons.forEach((button) => (button.disabled = false)), SETTLE_MS);
  }

  function replace(part, fresh) {
    // A card that someone else has decided says so at once, even over a reason that is being typed.
    const isOver = part.dataset.shown && fresh.querySelector(".decision");
    if (served.get(part) === fresh.outerHTML || (inUse(part) && !isOver)) return;
    const buttonsOf = (each) => all("button", each).map((button) => button.textContent + button.closest("form")?.getAttribute("action")).join();
    const buttons = buttonsOf(part);
    const focused = part.contains(document.activeElement) && document.activeElement !== part && document.activeElement.textContent;
    served.set(part, fresh.outerHTML);
    for (const fold of all("details[id]", part)) fresh.querySelector(`#${CSS.escape(fold.id)}`)?.toggleAttribute("open", fold.open);
    if (part.matches("article[data-steady]")) part.style.minHeight = `${part.getBoundingClientRect().height}px`;
    const { scrollLeft, scrollTop } = part;
    part.className = fresh.className;
    if (!fresh.dataset.shown) delete part.dataset.shown;
    part.replaceChildren(...fresh.childNodes);
    typing.restore(part);
    part.scrollTo(scrollLeft, scrollTop);
    if (focused) all("a, button, summary", part).find((each) => each.textContent === focused)?.focus({ preventScroll: true });
    if (buttonsOf(part) !== buttons) settle(part);
  }

  /** Items keep their places and new ones go last. Only a sorted list that nobody is pointing at is put in order. */
  function merge(list, fresh) {
    const items = [...fresh.children];
    const isFree = list.dataset.list === "sorted" && !list.matches(":hover, :focus-within");
    const isEmpty = items.every((item) => "placeholder" in item.dataset);
    for (const child of [...list.children]) {
      if (items.some((item) => item.id === child.id)) continue;
      if (isFree || "placeholder" in child.dataset) child.remove();
      else if (list.dataset.list === "sorted") child.classList.add("gone"), served.delete(child);
    }
    for (const item of isEmpty && list.children.length ? [] : items) {
      const present = [...list.children].find((child) => child.id === item.id);
      if (present) replace(present, item);
      else served.set(item, item.outerHTML);
      if (!present || isFree) list.append(present ?? item);
      if (!present) typing.restore(item), settle(item);
    }
  }

  function apply(page) {
    const tops = new Map(all("[data-steady]").map((card) => [card, card.getBoundingClientRect().top]));
    for (const part of all("[data-live]")) {
      const fresh = page.getElementById(part.id);
      if (fresh) (part.dataset.list ? merge : replace)(part, fresh);
    }
    for (const [card, top] of tops) if (Math.abs(card.getBoundingClientRect().top - top) > 8) settle(card);
    const token = page.querySelector("[name=csrf]")?.value; // it changes when the person signs in again in another tab
    if (token) for (const field of all("[name=csrf]")) field.value = token;
    dispatchEvent(new CustomEvent("refreshed", { detail: page }));
  }

  async function refresh() {
    const stale = document.getElementById("stale");
    const address = new URL(document.querySelector("[name=back]").value, location);
    for (const card of all("[data-shown]").slice(-40)) address.searchParams.append("shown", card.dataset.shown);
    const mine = ++latest;
    try {
      const response = await fetch(address, { redirect: "error" });
      if (!response.ok) throw new Error(response.statusText);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      if (mine === latest) apply(page);
      stale.hidden = true;
    } catch {
      stale.hidden = false;
    }
  }

  async function start() {
    for (const part of all("[data-live], [data-list] > *")) served.set(part, part.outerHTML);
    if (!document.querySelector("main [data-live]")) return;
    document.addEventListener("visibilitychange", () => document.hidden || refresh());
    for (;;) {
      await new Promise((wake) => setTimeout(wake, document.querySelector("main progress") ? BUSY_MS : REFRESH_MS));
      if (!document.hidden) await refresh();
    }
  }

  return { start, refresh, settle };
})();
