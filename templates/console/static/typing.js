// Keeps what is typed into a form with `data-keep` in this browser, until it is sent or the person signs out.
// It is in localStorage because a mailed sign-in link opens in a new tab.
"use strict";

const typing = (() => {
  const PREFIX = "throughline.typed ";
  const LIFETIME_MS = 7 * 24 * 3600 * 1000;
  const member = document.querySelector("[data-member]")?.dataset.member;
  const keyOf = (form) => `${PREFIX}${member} ${form.dataset.keep}`;
  const isTick = (field) => field.type === "checkbox" || field.type === "radio";
  const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
  const allKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

  /** Browsers may refuse storage. Typing then lasts as long as the page. */
  function stored(work) {
    try { return work(); } catch { return null; }
  }

  // An article's `version` is kept with its text, so that old words do not silently replace a colleague's newer ones.
  const fieldsOf = (form) => [...form.querySelectorAll("textarea, select, input")]
    .filter((field) => field.name && field.type !== "file" && (field.type !== "hidden" || field.name === "version"));

  function isChanged(field) {
    if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
    return isTick(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  }

  function save(form, always = false) {
    const fields = fieldsOf(form);
    if (!always && !fields.some(isChanged)) return forget(form);
    const values = Object.fromEntries(fields.map((field) => [nameOf(field), isTick(field) ? field.checked : field.value]));
    stored(() => localStorage.setItem(keyOf(form), JSON.stringify({ values, at: Date.now() })));
  }

  function forget(form) {
    stored(() => localStorage.removeItem(keyOf(form)));
  }

  function restore(within) {
    for (const form of within.querySelectorAll("form[data-keep]")) {
      const values = stored(() => JSON.parse(localStorage.getItem(keyOf(form))))?.values;
      if (!values) continue;
      for (const field of fieldsOf(form)) {
        if (nameOf(field) in values) field[isTick(field) ? "checked" : "value"] = values[nameOf(field)];
      }
      for (let fold = form.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    }
  }

  /** A form that leaves the page is forgotten only once the next page says that it was accepted. */
  function sending(form) {
    if (form.id === "sign-out") stored(() => allKeys().forEach((key) => localStorage.removeItem(key)));
    else if (form.dataset.keep) stored(() => sessionStorage.setItem(PREFIX, keyOf(form)));
  }

  function start() {
    const sent = stored(() => sessionStorage.getItem(PREFIX));
    stored(() => {
      sessionStorage.removeItem(PREFIX);
      if (sent && document.querySelector(".toast:not(.bad)")) localStorage.removeItem(sent);
      for (const key of allKeys()) if (JSON.parse(localStorage.getItem(key)).at < Date.now() - LIFETIME_MS) localStorage.removeItem(key);
    });
    const refused = document.querySelector(".toast.bad") && [...document.querySelectorAll("form[data-keep]")].find((form) => keyOf(form) === sent);
    if (refused) save(refused, true); // it came back with what was typed
    restore(document);
    addEventListener("input", ({ target }) => target.form?.dataset.keep && save(target.form));
    addEventListener("click", ({ target }) => target.matches("[data-forget]") && forget(target.closest("form")));
  }

  return { start, save, forget, restore, sending, isChanged };
})();
