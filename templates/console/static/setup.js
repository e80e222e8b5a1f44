// Set-up works without this. It adds Copy buttons, refuses too large an upload early, and guesses the time zone.
"use strict";

for (const button of document.querySelectorAll("[data-copy]")) {
  const source = document.getElementById(button.dataset.copy);
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  });
}

for (const input of document.querySelectorAll("input[data-most-bytes]")) {
  input.addEventListener("change", () => {
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    const isTooMuch = size > Number(input.dataset.mostBytes) || input.files.length > Number(input.dataset.mostFiles);
    input.setCustomValidity(isTooMuch ? input.dataset.tooLarge : "");
    input.reportValidity();
  });
}

for (const input of document.querySelectorAll("input[data-guess=zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (input.value === "UTC" && [...input.list.options].some((option) => option.value === zone)) input.value = zone;
}
