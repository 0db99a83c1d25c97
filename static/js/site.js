// Every page works without this file. 

// Saves a reload when going up or down the tree.
document.addEventListener("click", (event) => {
  const link = event.target.closest(".tree a, .browser .crumbs a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  // hx-boost passes over links inside SVG.
  const browser = document.querySelector(".browser");
  htmx.ajax("get", link.getAttribute("href"), { source: browser });
});

// Keyboards and screen readers carry on from the new heading.
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.matches(".browser")) event.target.querySelector("h1").focus();
});

// If the exchange fails, let the browser show why.
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, (event) => location.assign(event.detail.pathInfo.requestPath));
}

// Suggestions for a search box. A slow answer must not replace a later one.
let typing;
document.addEventListener("input", ({ target: box }) => {
  if (box.list?.id !== "suggestions") return;
  clearTimeout(typing);
  typing = setTimeout(async () => {
    const typed = box.value;
    const answer = await fetch(`/search/suggest?q=${encodeURIComponent(typed)}`).catch(() => null);
    const options = answer?.ok ? await answer.text() : "";
    if (box.value === typed) box.list.innerHTML = options;
  }, 120);
});
